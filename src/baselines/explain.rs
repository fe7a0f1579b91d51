//! Why each file is what it is.

use std::cmp::Ordering;

use foldhash::{HashSet, fast::RandomState};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    account::{Account, Standing, Status},
    compare::{self, Comparison, End, File},
    trace::Trace,
};
use crate::{
    git::{
        Repository, Result,
        log::{Span, Summary},
    },
    history::records::Item,
};

#[derive(Deserialize)]
pub struct Query {
    paths: Vec<String>,
    since: Option<String>,
    until: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Explanation {
    groups: Vec<Group>,
    removed: Vec<String>,
    bounded: Vec<String>,
    /// Many groups may share one acceptance, so they point into this.
    pub items: Vec<Item>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Group {
    standing: Standing,
    paths: Vec<String>,
    written_in: Summary,
}

pub fn explain(repository: &Repository, query: &Query) -> Result<Explanation> {
    let unborn = || format!("`{}` matches no file: there is no commit yet", query.paths.join(" "));
    let tip = repository.tip(query.until.as_deref())?.ok_or_else(unborn)?;
    let base = query.since.as_ref().map(|it| repository.fork_of(it, Some(&tip))).transpose()?;
    let Comparison { mut files, mut removed } =
        compare::between(repository, base.as_deref(), End::Commit(&tip), &query.paths)?;
    removed.sort_by(|a, b| by_code_unit(a, b));
    files.sort_by(|a, b| by_code_unit(&a.path, &b.path));
    if files.is_empty() {
        let bounded = Vec::from_iter(repository.shallow_bound());
        return Ok(Explanation { removed, bounded, ..Explanation::default() });
    }

    let mut settled = None;
    if let Some(base) = base
        && let Some(branch) = Branch::between(repository, &base, &tip)?
    {
        let span = Span { tip: &tip, excluded: Some(&branch.bottom) };
        settled = Some(Account::of(repository, span, &files)?).filter(|it| branch.settles(it));
    }
    let Account { standings, items, trace, bounded } = match settled {
        Some(account) => account,
        None => Account::of(repository, Span { tip: &tip, excluded: None }, &files)?,
    };
    Ok(Explanation { groups: group(files, standings, &trace)?, removed, bounded, items })
}

/// As JavaScript sorts.
fn by_code_unit(a: &str, b: &str) -> Ordering {
    a.encode_utf16().cmp(b.encode_utf16())
}

fn group(files: Vec<File>, standings: Vec<Standing>, trace: &Trace) -> Result<Vec<Group>> {
    let mut groups = IndexMap::<_, Vec<_>, RandomState>::default();
    for ((File { path, .. }, standing), writer) in
        files.into_iter().zip(standings).zip(&trace.written_in)
    {
        let writer =
            writer.ok_or_else(|| format!("git's log shows no commit that wrote `{path}`"))?;
        groups.entry((writer, standing)).or_default().push(path);
    }
    groups.sort_by_key(|(writer, _), _| *writer);
    let groups = groups.into_iter().map(|((writer, standing), paths)| Group {
        standing,
        paths,
        written_in: trace.writers[writer].commit.clone(),
    });
    Ok(groups.collect())
}

/// The commits since a merge base. A gate that they settle needs no older history.
struct Branch {
    commits: HashSet<String>,
    /// An ancestor of them all, so nothing behind it can be newer than one of them.
    bottom: String,
}

impl Branch {
    fn between(repository: &Repository, base: &str, tip: &str) -> Result<Option<Self>> {
        let listing = repository.ask(&["rev-list", "--parents", tip, &format!("^{base}"), "--"])?;
        let listing = listing.unwrap_or_default();
        // A commit with no parents has no ancestor to share.
        let Some(lines) = listing.lines().map(|it| it.split_once(' ')).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let commits: HashSet<_> = lines.iter().map(|(commit, _)| commit.to_string()).collect();
        let parents = lines.iter().flat_map(|(_, parents)| parents.split(' '));
        let below: HashSet<_> = parents.filter(|parent| !commits.contains(*parent)).collect();
        let arguments: Vec<_> =
            ["merge-base", "--octopus", base].into_iter().chain(below).collect();
        Ok(repository.ask(&arguments)?.map(|bottom| Self { commits, bottom }))
    }

    fn settles(&self, Account { standings, items, trace, .. }: &Account) -> bool {
        let is_ours = |commit: &Summary| self.commits.contains(&commit.sha);
        standings.iter().zip(&trace.written_in).all(|(standing, writer)| {
            standing.status == Status::Accepted
                && is_ours(&items[standing.acceptances[0]].commit)
                && writer.is_some_and(|writer| is_ours(&trace.writers[writer].commit))
        })
    }
}
