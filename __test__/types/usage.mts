import {
  changelogOf,
  clusterChanges,
  openReport,
  createEditedFilesLedger,
  explainBaselines,
  isRecorded,
  readChangelog,
  stagedBaselines,
  wasRead,
  type EditedFilesLedger,
} from 'changeledger';

interface RichReport {
  readonly runVersion: 1;
  readonly retention: 'durable' | 'ephemeral';
  readonly run?: { readonly id: string; readonly commit: string; readonly branch?: string };
  readonly drift?: Readonly<Record<string, { from: string; to: string; steps: number; because: string }>>;
  readonly observations: readonly RichObservation[];
}
interface RichObservation {
  readonly subject: string;
  readonly verdict: 'changed' | 'quarantined';
  readonly regions: readonly { x: number; pixels: number; cause: boolean; fingerprint?: string }[];
}
declare const report: RichReport;
const options = { report, accepted: ['a'], selection: 'all', at: '' } as const;

const result = changelogOf({ ...options, allComponents: true });
export const text: string | undefined = isRecorded(result)
  ? result.entries[0].components?.[0]
  : result.because;

changelogOf({ ...options, report: { runVersion: 1, retention: 'durable', observations: [] } });

const file = await openReport('run.json');
changelogOf({ ...options, report: file, accepted: file.select('all').accepted });
clusterChanges(file);

const staged = await stagedBaselines({ paths: ['shots'] });
const bound = changelogOf({
  ...options,
  baselines: wasRead(staged) ? staged.baselines : [],
  nameUngrouped: true,
});
export const blob: string | undefined = isRecorded(bound) ? bound.baselines?.[0].blob : bound.because;
const explained = await explainBaselines({ paths: ['shots'] });
export const title: string = wasRead(explained) ? explained.groups[0].writtenIn.title : explained.because;
export const bounds: readonly string[] = [await readChangelog()].filter(wasRead)[0].bounded;

// @ts-expect-error only openReport and parseReport make a Report
clusterChanges({ select: file.select });
// @ts-expect-error a refusal has no entries
void result.entries;
// @ts-expect-error not a selection
changelogOf({ ...options, selection: 'some' });
// @ts-expect-error a report has observations
changelogOf({ ...options, report: { runVersion: 1 } });

export const fake: EditedFilesLedger = { note() {}, snapshot: () => undefined };
export const edits: number | undefined = createEditedFilesLedger().snapshot()?.[0].edits;
export const dropped: number = createEditedFilesLedger().dropped();
