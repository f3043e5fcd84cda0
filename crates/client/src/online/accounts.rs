//! The tokens in `accounts.toml`. One is stored before a server ever sees it, and none is removed.

use std::collections::BTreeMap;

use toml_edit::{Array, DocumentMut, Item};

use crate::host_queue::HostQueue;
use crate::user_file::{FileEdit, UserFile};

/// The table of the token that is in use for each site.
pub(crate) const TOKENS: &str = "tokens";
/// The table of every token that this device has had, each with its site and its name.
const NAMES: &str = "names";
const LAST_SITE: &str = "last";

/// A name that this device has a token for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptName {
    site: String,
    /// It is empty until a server has said whose the token is.
    pub name: String,
    /// The token.
    pub token: String,
}

#[derive(Default)]
pub(super) struct Accounts {
    /// By site.
    in_use: BTreeMap<String, String>,
    /// By token.
    kept: BTreeMap<String, KeptName>,
    last_site: String,
}

fn kept_name(token: &str, item: &Item) -> Option<KeptName> {
    let fields = item.as_array()?;
    Some(KeptName {
        site: fields.get(0)?.as_str()?.into(),
        name: fields.get(1)?.as_str()?.into(),
        token: token.into(),
    })
}

impl Accounts {
    /// Adds what is new in the file.
    pub(super) fn read(&mut self, text: &str, queue: &mut HostQueue) {
        let document = queue.parse(UserFile::Accounts, text);
        let last = document.get(LAST_SITE).and_then(Item::as_str);
        self.last_site = last.unwrap_or("").into();
        if let Some(names) = document.get(NAMES).and_then(Item::as_table_like) {
            for kept in names
                .iter()
                .filter_map(|(token, item)| kept_name(token, item))
            {
                let is_named = |known: &KeptName| !known.name.is_empty();
                if !self.kept.get(&kept.token).is_some_and(is_named) {
                    self.kept.insert(kept.token.clone(), kept);
                }
            }
        }
        let Some(tokens) = document.get(TOKENS) else {
            return;
        };
        let Some(tokens) = tokens.as_table_like() else {
            return queue.report_damage(UserFile::Accounts, "`tokens` is not a table");
        };
        for (site, token) in tokens.iter() {
            let Some(token) = token.as_str() else {
                let cause = format!("the token for {site:.80} is not a text in quotes");
                queue.report_damage(UserFile::Accounts, cause);
                continue;
            };
            self.in_use
                .entry(site.into())
                .or_insert_with(|| token.into());
        }
    }

    pub(super) fn last_site(&self) -> &str {
        &self.last_site
    }

    pub(super) fn set_last_site(&mut self, site: &str, queue: &mut HostQueue) {
        if self.last_site != site {
            self.last_site = site.into();
            queue.edit(FileEdit::set(UserFile::Accounts, "", LAST_SITE, site));
        }
    }

    pub(super) fn token(&self, site: &str) -> Option<&str> {
        self.in_use.get(site).map(String::as_str)
    }

    pub(super) fn kept<'a>(&'a self, site: &'a str) -> impl Iterator<Item = &'a KeptName> {
        self.kept.values().filter(move |kept| kept.site == site)
    }

    /// A token that was offered to the site, which may have taken it without our hearing so.
    pub(super) fn unconfirmed<'a>(&'a self, site: &'a str) -> Option<&'a str> {
        let is_unconfirmed =
            |kept: &&KeptName| kept.name.is_empty() && self.token(site) != Some(&kept.token);
        Some(&self.kept(site).find(is_unconfirmed)?.token)
    }

    /// Keeps a token for good, whichever is in use.
    pub(super) fn keep(&mut self, site: &str, name: &str, token: &str, queue: &mut HostQueue) {
        let kept = KeptName {
            site: site.into(),
            name: name.into(),
            token: token.into(),
        };
        if self.kept.get(token) != Some(&kept) {
            let fields = Array::from_iter([site, name]);
            queue.edit(FileEdit::set(UserFile::Accounts, NAMES, token, fields));
            self.kept.insert(token.into(), kept);
        }
    }

    /// A site has said whose a token is. It is the one in use from now on.
    pub(super) fn confirm(&mut self, site: &str, name: &str, token: &str, queue: &mut HostQueue) {
        self.keep(site, name, token, queue);
        match self.in_use.insert(site.into(), token.into()) {
            Some(before) if before == token => {}
            Some(before) => {
                if !self.kept.contains_key(&before) {
                    self.keep(site, "?", &before, queue);
                }
                queue.edit(FileEdit::set(UserFile::Accounts, TOKENS, site, token));
            }
            None => {
                // Another tab may have taken a name meanwhile, and that one then stays in the file.
                let mut addition = DocumentMut::new();
                addition[TOKENS] = toml_edit::table();
                addition[TOKENS][site] = toml_edit::value(token);
                queue.edit(FileEdit::fill_in(UserFile::Accounts, &addition));
            }
        }
    }
}
