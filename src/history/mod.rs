//! A search of the records in git's history.

pub mod filter;
pub mod records;
pub mod reverts;
pub mod root;

use filter::{Filter, Outcome};
use foldhash::HashSet;
use records::{Item, Records};
use serde::{Deserialize, Serialize};

use crate::git::{Repository, Result, log::Span};

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", rename_all = "camelCase")]
pub struct Query<'a> {
    pub root: Option<String>,
    since: Option<String>,
    until: Option<String>,
    /// None for no limit.
    limit: Option<f64>,
    filter: Filter<'a>,
    /// A record that matches keeps all its entries.
    is_whole: bool,
}

#[derive(Default, Serialize)]
pub struct History {
    pub items: Vec<Item>,
    bounded: Vec<String>,
}

pub fn read(repository: &Repository, query: &Query) -> Result<History> {
    let since = query.since.as_deref().map(|it| repository.commit_named(it)).transpose()?;
    let Some(tip) = repository.tip(query.until.as_deref())? else { return Ok(History::default()) };
    let root = query.root.as_deref().map(|it| root::locate(repository, &tip, it)).transpose()?;
    let span = Span { tip: &tip, excluded: since.as_deref() };
    let history = search(Records::start(repository, span, root.as_ref())?, root.as_deref(), query)?;
    if let Some((from_top, root)) = root.zip(query.root.as_deref())
        && history.items.is_empty()
    {
        root::check_known(repository, &tip, &from_top, root)?;
    }
    Ok(history)
}

fn search(mut log: Records, root: Option<&str>, query: &Query) -> Result<History> {
    let limit = query.limit.map_or(usize::MAX, |limit| limit as usize);
    let (mut items, mut given, mut nameless) = (Vec::new(), HashSet::default(), HashSet::default());
    let mut limit_bound = None;

    'log: while let Some((commit, mut records)) =
        log.next_commit(|entry, json| query.filter.matches(entry, json))?
    {
        if let Some(root) = root {
            records = root::concerning(root, &commit, records);
        }
        for mut record in records {
            match query.filter.judge(&record) {
                Outcome::Match => {}
                Outcome::NoMatch => continue,
                Outcome::CannotTell => {
                    nameless.insert(record.digest());
                    continue;
                }
            }
            record.entries.iter_mut().for_each(|entry| entry.is_given |= query.is_whole);
            let item = Item::new(&commit.summary, &record);
            if !given.insert(item.digest) {
                continue;
            }
            if items.len() == limit {
                limit_bound = Some(format!("there are more results than the limit of {limit}"));
                break 'log;
            }
            items.push(item);
        }
    }

    let mut bounded = log.finish(&mut items)?;
    bounded.extend(match nameless.len() {
        0 => None,
        1 => Some("1 record accepted subjects that it does not name, and may hold this one".into()),
        count => Some(format!(
            "{count} records accepted subjects that they do not name, and may hold this one"
        )),
    });
    bounded.extend(limit_bound);
    Ok(History { items, bounded })
}
