//! Why each file is what it is.

use foldhash::{HashSet, fast::RandomState};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{
    compare::{self, Comparison, End, File},
    trace::Trace,
    vouch::{Standing, Status, Vouchers, vouch},
};
use crate::{
    git::{
        Repository, Result,
        log::{Span, Summary},
    },
    history::records::{Item, Records},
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
    removed.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
    files.sort_by(|a, b| a.path.encode_utf16().cmp(b.path.encode_utf16()));
    if files.is_empty() {
        let bounded = Vec::from_iter(repository.shallow_bound());
        return Ok(Explanation { removed, bounded, ..Explanation::default() });
    }

    let account = |excluded| {
        let span = Span { tip: &tip, excluded };
        // Started first, so that the two logs walk the history side by side.
        let records = Records::start(repository, span, None)?;
        let trace = Trace::of(repository, span, &files)?;
        Result::Ok((vouch(repository, records, &files, &trace)?, trace))
    };
    let branch = base.map(|base| Branch::between(repository, &base, &tip)).transpose()?.flatten();
    let on_branch = branch.as_ref().map(|it| account(Some(&*it.bottom))).transpose()?;
    let settled = on_branch.zip(branch.as_ref()).filter(|(found, branch)| branch.settles(found));
    let (vouchers, trace) = settled.map_or_else(|| account(None), |(found, _)| Ok(found))?;

    let groups = group(files, vouchers.standings, &trace)?;
    Ok(Explanation { groups, removed, bounded: vouchers.bounded, items: vouchers.items })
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

    fn settles(&self, (vouchers, trace): &(Vouchers, Trace)) -> bool {
        let is_ours = |commit: &Summary| self.commits.contains(&commit.sha);
        vouchers.standings.iter().zip(&trace.written_in).all(|(standing, writer)| {
            standing.status == Status::Accepted
                && is_ours(&vouchers.items[standing.acceptances[0]].commit)
                && writer.is_some_and(|writer| is_ours(&trace.writers[writer].commit))
        })
    }
}
