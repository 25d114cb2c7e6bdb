"""Decide whether an utterance is surely another of the edition's words than the one that is due."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from slapbox.devices.extras import how_to_get
from slapbox.devices.microphone.pronunciations import pronounce
from slapbox.devices.microphone.utterances import RATE_HZ
from slappad.problem import Problem

# The English model's phones. A free string of them stands for all other talk at the table.
_PHONES = (
    "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH"
)
_TALK_PHONE_CHANCE = 1e-12
# The search beam: wide enough that a word's starting penalty alone does not prune it.
_BEAM = 1e-60

# (from state, to state, probability, word or none). A grammar starts in state 0 and ends in state 1.
_Step = tuple[int, int, float, str] | tuple[int, int, float]


class Doubt(Struct, frozen=True):
    """How sure the box must be, in powers of ten. `benchmarks/listening.py --tune` compares values."""

    wrong_word: float = 26
    """How much better than the due word a wrong word must fit."""
    other_talk: float = 15
    """How much worse than free talk it may fit. Free talk can always be bent to fit a little better."""


class Recogniser:
    def __init__(self, words: Sequence[str], doubt: Doubt | None = None) -> None:
        try:
            import pocketsphinx

            from slapbox.devices.microphone.denoise import denoise
        except ImportError as error:
            raise Problem(
                "The box cannot listen without its speech recogniser",
                how_to_get("listen"),
            ) from error
        self._denoise = denoise
        self._doubt = doubt or Doubt()
        ways = pronounce(words, Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")))
        self.unknown_words = tuple(word for word in words if word not in ways)
        if len(ways) < 2:
            raise Problem(
                "The recogniser's dictionary knows fewer than two of the edition's words",
                "Use everyday English words, or call fouls with the centre button.",
            )
        search = {"beam": _BEAM, "wbeam": _BEAM, "pbeam": _BEAM, "lw": 1, "silprob": 0.5, "bestpath": False}
        self._decoder = pocketsphinx.Decoder(lm=None, dict=None, samprate=RATE_HZ, loglevel="FATAL", **search)
        # Users' words never enter a grammar: each way of saying one goes by a number, the usual way first.
        self._tokens = {
            word: [f"word{number}_{way}" for way in range(len(ways[word]))]
            for number, word in enumerate(ways)
        }
        for word, tokens in self._tokens.items():
            for token, phones in zip(tokens, ways[word], strict=True):
                self._decoder.add_word(token, phones, False)
        for phone in _PHONES.split():
            self._decoder.add_word(f"talk{phone}", phone, False)

    def wrong_word(self, samples: bytes, due: str) -> str | None:
        if due not in self._tokens:
            return None
        samples = self._denoise(samples)
        # The usual case, the right word, is settled by the first and cheaper search.
        suspect = self._search(self._due_or_another(due), samples)
        if suspect is None or suspect == due:
            return None
        return self._search(self._word_or_talk(suspect), samples)

    def _due_or_another(self, due: str) -> list[_Step]:
        chance = 10**-self._doubt.wrong_word
        others = [(0, 1, chance, tokens[0]) for word, tokens in self._tokens.items() if word != due]
        return [*((0, 1, 1.0, token) for token in self._tokens[due]), *others]

    def _word_or_talk(self, word: str) -> list[_Step]:
        talk = [(2, 2, _TALK_PHONE_CHANCE, f"talk{phone}") for phone in _PHONES.split()]
        return [(0, 1, 1.0, self._tokens[word][0]), (0, 2, 10**-self._doubt.other_talk), *talk, (2, 1, 1.0)]

    def _search(self, grammar: list[_Step], samples: bytes) -> str | None:
        """The word that fits best, if the best fit is one word and nothing else."""
        self._decoder.add_fsg("turn", self._decoder.create_fsg("turn", 0, 1, grammar))
        self._decoder.activate_search("turn")
        # Forget the last utterance's noise, so that each is judged on its own.
        self._decoder.reinit_feat()
        self._decoder.start_utt()
        self._decoder.process_raw(samples, full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        return next((word for word, tokens in self._tokens.items() if best and best.hypstr in tokens), None)
