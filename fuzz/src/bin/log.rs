//! A limit gives the first results of no limit, and says so exactly when it cuts one off.
#![no_main]

use std::{io::BufReader, ops::ControlFlow};

use changeledger_fuzz::{
    history::{Filter, log::scan},
    is_json, with_payloads,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let log = with_payloads(input);
    for filter in ["{}", r#"{"component":"tÖ","subject":"a"}"#] {
        let filter: Filter = serde_json::from_str(filter).unwrap();
        let all = scan(&log[..], &filter, usize::MAX).unwrap().continue_value().unwrap();
        assert!(
            all.commits.iter().flat_map(|commit| &commit.record.pieces).all(|piece| is_json(piece))
        );

        let limited = scan(BufReader::with_capacity(7, &log[..]), &filter, 1).unwrap();
        assert_eq!(limited.is_break(), all.commits.len() > 1);
        let (ControlFlow::Break(limited) | ControlFlow::Continue(limited)) = limited;
        let records =
            [limited, all].map(|found| found.commits.into_iter().next().map(|it| it.record.pieces));
        assert_eq!(records[0], records[1]);
    }
});
