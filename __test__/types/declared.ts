// The declarations that changeledger replaces, restated. Each must equal ours exactly.
import * as ours from 'changeledger';

interface Entry {
  readonly fingerprint: string;
  readonly component?: string;
  readonly file?: string;
  readonly subjects: readonly string[];
  readonly reached: number;
  readonly cause: boolean;
}
type Selection = 'named' | 'all' | 'shape';
interface Drift {
  readonly token: string;
  readonly from: string;
  readonly to: string;
  readonly steps: number;
}
interface Recorded {
  readonly changelogVersion: 1;
  readonly run: string;
  readonly commit: string;
  readonly at: string;
  readonly project?: string;
  readonly intent?: string;
  readonly by?: string;
  readonly selection: Selection;
  readonly ungrouped: number;
  readonly entries: readonly Entry[];
  readonly drift?: readonly Drift[];
}
interface Refused {
  readonly because: string;
}
interface Options {
  readonly report: ours.RunReport;
  readonly accepted: readonly string[];
  readonly selection: Selection;
  readonly at: string;
  readonly project?: string;
  readonly by?: string;
  readonly entries?: readonly Entry[];
}
interface Ledger {
  note: (edit: { key: string; path: string }) => void;
  snapshot: () => Array<{ path: string; edits: number }> | undefined;
}

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type All<T extends true[]> = T;

export type Proof = All<
  [
    Same<ours.ChangelogEntry, Entry>,
    Same<ours.ChangelogSelection, Selection>,
    Same<ours.ChangelogDrift, Drift>,
    Same<ours.ChangelogRecord, Recorded>,
    Same<ours.Unrecordable, Refused>,
    Same<ours.ChangelogOptions, Options>,
    Same<ours.EditedFilesLedger, Ledger>,
    Same<ReturnType<typeof ours.createEditedFilesLedger>, Ledger>,
    Same<typeof ours.RUN_EDITED_FILES_CAP, 1000>,
    Same<Parameters<typeof ours.changelogOf>, [options: Options]>,
    Same<ReturnType<typeof ours.changelogOf>, Recorded | Refused>,
    Same<typeof ours.isRecorded, (value: Recorded | Refused) => value is Recorded>,
  ]
>;

export const create: (cap?: number) => Ledger = ours.createEditedFilesLedger;
