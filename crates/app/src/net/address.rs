//! A server's address, as people type it and as its links have it.

/// A server, and what to do there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visit {
    /// The address of its site, with no slash at the end.
    pub site: String,
    /// The code of a room to enter.
    pub room: Option<String>,
    /// The id of a replay to watch.
    pub replay: Option<String>,
    /// The name to take, if the player has none there.
    pub name: Option<String>,
}

impl Visit {
    /// Reads an address or a link. Without a scheme, a host with a port is taken to have no TLS.
    pub fn to(text: &str) -> Option<Self> {
        let text = text.trim().split('#').next()?;
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let rest = ["/", "/index.html", "/api/v1/ws"]
            .iter()
            .fold(rest, |rest, end| rest.trim_end_matches(end));
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let is_plain = |part: &str, signs: &str| {
            part.chars()
                .all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
        };
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            _ if host.is_empty() || !is_plain(host, ".-_:[]") || !is_plain(path, "/.-_~%") => {
                return None;
            }
            "http" | "ws" => "http",
            "" if host.contains(':') || host == "localhost" => "http",
            "https" | "wss" | "" => "https",
            _ => return None,
        };
        let value = |key: &str| {
            query
                .split('&')
                .find_map(|part| part.strip_prefix(key))
                .map(String::from)
        };
        let site = format!("{scheme}://{}{path}", host.to_ascii_lowercase());
        Some(Self {
            site,
            room: value("room="),
            replay: value("replay="),
            name: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_server_has_one_address_however_it_is_written() {
        for text in [
            "Example.org/club",
            " wss://example.org/club/api/v1/ws",
            "https://example.org/club/index.html?room=AB#x",
        ] {
            assert_eq!(
                Visit::to(text).map(|visit| visit.site).as_deref(),
                Some("https://example.org/club")
            );
        }
        assert_eq!(
            Visit::to("[::1]:7878/?room=AB").map(|own| (own.site, own.room)),
            Some(("http://[::1]:7878".into(), Some("AB".into())))
        );
        assert_eq!(
            ["", "ftp://a", "a b", "http://u@a"].map(Visit::to),
            [None, None, None, None]
        );
    }
}
