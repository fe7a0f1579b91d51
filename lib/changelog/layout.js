'use strict';
// The structs of `src/changelog/table.rs`, in 32-bit words. The arrays store -1 as NONE.

module.exports = {
  HEADER: Object.freeze({
    ACCEPTED_IDS: 0,
    ROWS: 1,
    HAS_OWN_ENTRIES: 2,
    ALL_COMPONENTS: 3,
    NAME_UNGROUPED: 4,
    WORDS: 5,
  }),
  ROW: Object.freeze({ REGIONS_END: 0, ACCEPTED: 1, WORDS: 2 }),
  /** The first two words are `pixels`, a double. */
  REGION: Object.freeze({ SHAPE: 2, COMPONENT: 3, SOURCE: 4, IS_CAUSE: 5, WORDS: 6, DOUBLES: 3 }),
};
