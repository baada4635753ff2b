"""Hosts from which the game is known to fail to load."""

import re

_UNRELIABLE = {
    r"cloud-3\.steamusercontent\.com": (
        "Steam no longer serves its old URLs",
        "replace http://cloud-3.steamusercontent.com with https://steamusercontent-a.akamaihd.net",
    ),
    r"pastebin\.com/raw\.php": ("Pastebin has dropped raw.php", "use pastebin.com/raw/<id>"),
    r"imgur\.com": ("Imgur is blocked in the United Kingdom", "host it on Steam Cloud"),
    r"discordapp\.(com|net)": ("Discord's attachments expire", "host it on Steam Cloud"),
    r"(drive|docs)\.google\.com": ("Google Drive refuses under load", "host it on Steam Cloud"),
}


# Addresses whose files are still served, under another. In JSON within text, / may be \/.
_RENAMED = {
    r"https?:(?P<slash>\\*/)(?P=slash)cloud-3\.steamusercontent\.com(?=(?P=slash)ugc)": (
        r"https:\g<slash>\g<slash>steamusercontent-a.akamaihd.net"
    ),
    r"https?:(?P<slash>\\*/)(?P=slash)(?:www\.)?pastebin\.com(?P=slash)raw\.php\?i=": (
        r"https:\g<slash>\g<slash>pastebin.com\g<slash>raw\g<slash>"
    ),
}
_FORMER = {
    "https://steamusercontent-a.akamaihd.net/": "cloud-3.steamusercontent.com/",
    "https://pastebin.com/raw/": "pastebin.com/raw.php?i=",
}


def renewed(text: str) -> tuple[str, int]:
    """Return `text` with today's address for each one that has moved, and how many there were."""
    total = 0
    for old, new in _RENAMED.items():
        text, count = re.subn(old, new, text)
        total += count
    return text, total


def former_urls(url: str) -> list[str]:
    """Return the addresses under which the game may have cached `url` before it moved."""
    return [
        f"{scheme}://{old}{url.removeprefix(new)}"
        for new, old in _FORMER.items()
        if url.startswith(new)
        for scheme in ("http", "https")
    ]


def host_problem(url: str) -> tuple[str, str] | None:
    """Return what is wrong with the host of `url`, and the remedy."""
    for pattern, problem in _UNRELIABLE.items():
        if re.match(rf"(\{{verifycache\}})?(https?://)?([\w-]+\.)*{pattern}", url, re.IGNORECASE):
            return problem
    return None


def base_url_problem(url: str) -> tuple[str, str] | None:
    """Return why files cannot be loaded from `url`/<file>, and the remedy."""
    if re.match(r"https?://(www\.)?github\.com/[^/]+(/[^/]+)?(/?$|/(blob|tree)/)", url, re.I):
        return "GitHub shows a web page there, not the file", "use the URL of your Pages site"
    if re.search(r"[?#]", url):
        return 'a file name cannot follow "?" or "#"', "give the plain URL of a folder"
    return host_problem(url)


def working_url(url: str) -> str:
    """Return the address at which to fetch `url` today."""
    url = url.strip().removeprefix("{verifycache}").removesuffix("{Unique}")
    return renewed(url if "://" in url else f"https://{url}")[0]
