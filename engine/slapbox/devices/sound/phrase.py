"""Something that the box can say, and which voices can say it."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

# Piper and macOS read [[...]] as phonemes, and Windows reads <...> as XML. Nobody says a bracket aloud.
_MARKUP = "[]<>"
# eSpeak's languages by their script, which is named by the first word of its letters' Unicode names. Text in
# another script than its language's goes to the first. Given to any other voice, it is spelled out.
_LANGUAGES = {
    "ARABIC": ("ar", "fa", "ur", "sd", "ug"),
    "ARMENIAN": ("hy", "hyw"),
    "BENGALI": ("bn", "as", "bpy"),
    "CJK": ("zh", "cmn", "yue", "hak"),
    "CYRILLIC": ("ru", "uk", "bg", "sr", "mk", "be", "kk", "ky", "tt", "ba", "cv", "nog"),
    "DEVANAGARI": ("hi", "mr", "ne", "kok"),
    "ETHIOPIC": ("am",),
    "GEORGIAN": ("ka",),
    "GREEK": ("el", "grc"),
    "GUJARATI": ("gu",),
    "GURMUKHI": ("pa",),
    "HANGUL": ("ko",),
    "HEBREW": ("he",),
    "KANA": ("ja",),
    "KANNADA": ("kn",),
    "MALAYALAM": ("ml",),
    "MYANMAR": ("my", "shn"),
    "ORIYA": ("or",),
    "SINHALA": ("si",),
    "TAMIL": ("ta",),
    "TELUGU": ("te",),
    "THAI": ("th",),
}
_ALSO_LATIN = ("sr",)
# eSpeak leaves out the vowels that written Hebrew leaves out, so a name comes out as consonants.
_ONLY_IF_CHOSEN = ("HEBREW",)
# Letters that show a script's text to be in another of its languages than the first.
_TELLTALES = {"ur": "ٹڈڑںہھے", "fa": "پچژگکی", "sr": "ђјљњћџ", "uk": "іїєґ", "mk": "ѓѕќ"}
# Letters that those voices spell out as numbers: rare Chinese characters, phonetic letters, and what
# other languages add to the Cyrillic and Arabic alphabets.
_RARE = "[\u3400-\u4dbf\uf900-\ufaff\U00020000-\U0003ffff\u025e-\u02af\u1d00-\u1dbf]"
_ADDED = "[\u0460-\u048f\u0492-\u052f\u0672-\u06ff\u0750-\u077f]"
_UNBARRED = str.maketrans("đĐħĦŧŦǝəƏ", "dDhHtTeeE")
_BARRED_IS_NATIVE = ("vi", "hr", "bs", "sr", "mt", "az")


class Phrase(Struct, frozen=True):
    """Text in a language. It is sped up to fit `max_ms`; a `recording` is played in place of the voice."""

    text: str
    language: str = "en"
    max_ms: int | None = None
    recording: Path | None = None


def speakable(text: str) -> str:
    """The text without anything that an engine obeys: brackets, and eSpeak's control characters."""
    plain = (" " if char in _MARKUP or unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join("".join(plain).split())


@lru_cache(maxsize=64)
def can_speak(text: str, language: str) -> bool:
    """Whether the text has letters or digits, and there is a voice for all of them."""
    parts = by_voice(text, language)
    return parts is not None and any(char.isalnum() for part, _ in parts for char in part)


def by_voice(text: str, language: str) -> list[tuple[str, str]] | None:
    """The text in parts, each with the language whose voice can read it. None if some part has no voice."""
    # 々 repeats the character before it.
    plain = re.sub("(.)々", r"\1\1", unicodedata.normalize("NFKC", speakable(text)))
    chars = [char for char in plain if not _is_ornament(char)]
    scripts = set(map(_script, chars))
    # Japanese shares Chinese characters but not their sounds, and eSpeak's Japanese reads kana alone.
    if "CJK" in scripts and ("KANA" in scripts or base_language(language) == "ja"):
        return None
    if re.search(_RARE, plain):
        return None
    voices = {script: _voice_for(script, language, plain.lower()) for script in scripts if script}
    parts: list[tuple[str, str]] = []
    for char in chars:
        script = _script(char)
        voice = voices[script] if script else parts[-1][1] if parts else language
        if voice is None:
            return None
        said = _without_rare_accents(char, voice) if script == "LATIN" else char
        if parts and parts[-1][1] == voice:
            parts[-1] = (parts[-1][0] + said, voice)
        else:
            parts.append((said, voice))
    return [(" ".join(part.split()), voice) for part, voice in parts if part.strip()]


def language_tag(language: str) -> str:
    """`pt_BR` and `pt-BR` both become `pt-br`."""
    return language.strip().lower().replace("_", "-")


def base_language(language: str) -> str:
    """`pt-BR` becomes `pt`."""
    return language_tag(language).partition("-")[0]


def _is_ornament(char: str) -> bool:
    """Emoji and the like, which an engine describes ("fox face") or spells as a number."""
    hidden = unicodedata.name(char, "").startswith(("VARIATION", "COMBINING ENCLOSING", "EMOJI MODIFIER"))
    # Of the modifier letters, only Japanese's long vowel mark has a sound.
    silent = char > "\xff" and char != "ー" and unicodedata.category(char) in ("So", "Cf", "Co", "Cn", "Lm")
    return hidden or silent


def _script(char: str) -> str:
    """Empty for what any voice reads, such as a digit or a mark."""
    if not char.isalpha() or unicodedata.category(char) == "Lm":
        return ""
    script = unicodedata.name(char, "?").split()[0]
    return "KANA" if script in ("HIRAGANA", "KATAKANA") else script


def _voice_for(script: str, language: str, text: str) -> str | None:
    base = base_language(language)
    if script == "LATIN":
        foreign = base not in _ALSO_LATIN and any(base in each for each in _LANGUAGES.values())
        return "en" if foreign else language
    voices = _LANGUAGES.get(script, ())
    if base in voices:
        return language
    if not voices or script in _ONLY_IF_CHOSEN:
        return None
    if not set(re.findall(_ADDED, text)) <= set("".join(_TELLTALES.values())):
        return None
    told = (voice for voice, letters in _TELLTALES.items() if voice in voices and set(letters) & set(text))
    return next(told, voices[0])


def _without_rare_accents(letter: str, language: str) -> str:
    """eSpeak spells out a word for one letter that it does not know, such as the ễ of Nguyễn in English."""
    base = base_language(language)
    if base not in _BARRED_IS_NATIVE:
        letter = letter.translate(_UNBARRED)
    return unicodedata.normalize("NFD", letter)[0] if letter >= "\u1e00" and base != "vi" else letter
