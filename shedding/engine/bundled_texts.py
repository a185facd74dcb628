"""Telling whether a save's rule files are all ones that came with the package."""

import hashlib
import json

from shedding.engine.loading import Recipe
from shedding.language.linking.library import Library, all_bundled
from shedding.model.diagnostics import Source

# The `_digest` of each bundled file in every release. Add to it when a released file changes, and remove nothing.
_RELEASED = {
    "1361b5356e442dfa3a79d11958795281",  # ace-reverses
    "d47f9f86c91a94d5a5f11f512dcca543",  # big-two
    "2571353c027a0cb077b550dbb5fad807",  # bombs
    "44590f4d4f1a4c500e986c29f98df904",  # call-last-card
    "100f1c26c0655f56e3cfeda754fb9023",  # cheat
    "ad06426ab80e8a5e693dd66a8fbcd552",  # climbing
    "d48266ac37803dac4c187ef53d5cce7f",  # crazy-eights
    "7bd3840509f03510198268315aa45abd",  # dou-dizhu
    "e750a5749ef6ecb22e8d72d7d79526e6",  # draw-until-playable
    "2ab89e2fe6a9bd58ff665d3de3227bb5",  # durak
    "9e8298e688cbc9e831640d6b9e1a1566",  # eight-stop
    "e2387b7667527a5c714aceb155663344",  # equal-beats
    "26c7f6327f97fc22deede074d7ec67f4",  # equal-skips
    "6c9343ec135307d44ebbc73716498202",  # fallen-champion
    "23a755a49eb0f69b9a26fbb56fa2c515",  # first-meld-minimum
    "9bf18cca0965754e3be2bb30e61383ea",  # four-clears
    "3cb7158084d5b8442366ad7d44d808fd",  # gin-rummy
    "df504511ab12f5f57c2a5817ff3f31bd",  # going-rummy
    "66a8f382453743d166f5f97a6b1c6c47",  # hands-rotate
    "f72470659cf0e8bb380903b854079c74",  # ill-be-back
    "475bc443029f9c213a170bf2e05ee20b",  # jack-back
    "073bb96bcb5fe440de0784bafc021106",  # jokers-wild
    "04a28efb87192687ecc58d2dc60f8b3e",  # jump-in
    "a9c9d237aa986653d53ae41b4a52e509",  # matching
    "b36ce58af50876005b05d94393eb6867",  # mau-mau
    "4f13459a29eb4a5c4c7c92a35b5fa44e",  # melding
    "68482106b169796c60deeb26157e8e06",  # must-discard-last
    "1e6a188841ecaa3ac71c11d037f61f42",  # must-play
    "6eab86f5c458804e6c38788756b2fae1",  # no-two-finish
    "a27431b928ed3a916f97785877499164",  # no-wild-finish
    "92e12e77d01ef0fe3d7090ab049542d6",  # oklahoma
    "b65475b6e71384ff2d5bcaaf6abff681",  # open-small-hands
    "9776c544d7e13763834ec8654a1de768",  # palace
    "869bce3580c82f5a8afe856799de7430",  # pass-locks-out
    "6b4876318c0818c8536f92fa6e47899b",  # play-several
    "c8b314c6acc3423986361c95b23932f5",  # president
    "4001c6293f00e81eff8bf593fdf23f7d",  # queen-skips
    "a7f0c7e44abc4b8adf4cf52011e53b10",  # reclaim-joker
    "cbd2c3d48221011d6feb77ca6110c1bc",  # revolution
    "3b6e6ffbfda7f03c27edee1d5d64c875",  # rummy
    "2c90018915c0292ca445b0a01e119d52",  # rummy-classic
    "03f2a7633b5bc228250bf92c98cd0952",  # runs
    "2af9004943aeeb7a7d06b62f938bcc2e",  # seven-gives
    "8818825c29889efdfa90a88b09dd5739",  # seven-swaps
    "8e87b6553194a29b81379425f8ed8b1d",  # sevens
    "9782e0c8fe63a600b8ecc6520fefabd6",  # stack-draws
    "ec541cd6df7483e39056243eefc31dd0",  # suit-lock
    "039ffb663c2ec29e75e19e67f40509f3",  # two-draws
    "a11aef5059c56037799a3407353a835c",  # twos-clear
    "20b1db5dce8dc80af7ceb888431cd2ed",  # uno-style
}


def is_bundled(recipe: Recipe) -> bool:
    return all(_is_current(file) or _digest(file) in _RELEASED for file in recipe.library.sources.values())


def _is_current(file: Source) -> bool:
    return file.key in all_bundled() and file.text == Library(files=False).open(file.key).text


def _digest(file: Source) -> str:
    return hashlib.sha256(json.dumps([file.key, file.text]).encode()).hexdigest()[:32]
