import { changelogOf } from 'changeledger';

const region = { fingerprint: 'v1:a', component: 'Button', pixels: 1, cause: true };
const report = {
  runVersion: 1,
  run: { id: 'r1', commit: 'c1' },
  observations: [{ subject: 'a', verdict: 'changed', regions: [region] }],
};

export const derive = () =>
  changelogOf({ report, accepted: ['a'], selection: 'all', at: '2027-01-02' }).entries[0].component;
