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

fn has_only(part: &str, signs: &str) -> bool {
    part.chars()
        .all(|letter| letter.is_ascii_alphanumeric() || signs.contains(letter))
}

impl Visit {
    /// Reads an address or a link. Without a scheme, a host with a port is taken to have no TLS.
    pub fn to(text: &str) -> Option<Self> {
        let text = text.trim().split('#').next()?;
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, mut rest) = text.split_once("://").unwrap_or(("", text));
        for ending in ["/", "/index.html", "/api/v1/ws", "/api/v2/ws"] {
            rest = rest.trim_end_matches(ending);
        }
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if host.is_empty() || !has_only(host, ".-_:[]") || !has_only(path, "/.-_~%") {
            return None;
        }
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "" if host.contains(':') || host == "localhost" => "http",
            "https" | "wss" | "" => "https",
            _ => return None,
        };
        let parameter = |prefix: &str| {
            let value = query
                .split('&')
                .find_map(|part| part.strip_prefix(prefix))?;
            Some(value.to_owned())
        };
        Some(Self {
            site: format!("{scheme}://{}{path}", host.to_ascii_lowercase()),
            room: parameter("room="),
            replay: parameter("replay="),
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
            assert_eq!(Visit::to(text).unwrap().site, "https://example.org/club");
        }
    }

    #[test]
    fn a_host_with_a_port_has_no_tls_and_a_link_keeps_its_room() {
        let visit = Visit::to("[::1]:7878/?room=AB").unwrap();
        assert_eq!(visit.site, "http://[::1]:7878");
        assert_eq!(visit.room.as_deref(), Some("AB"));
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for text in ["", "ftp://a", "a b", "http://u@a"] {
            assert_eq!(Visit::to(text), None);
        }
    }
}
