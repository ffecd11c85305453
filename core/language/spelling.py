"""One spelling for each word that the grammar knows."""

import re
import unicodedata

from .dial_words import DIAL_NOUN

_FAULTY = (
    r"(?:(?:too?|a bit|a little|way|so|very|not|kinda|washed out|blown out|out of focus)\b"
    r"|(?:blurry|grainy|noisy|dark|dull|crooked|overexposed|underexposed)(?=$|[,.!]))"
)
_FIGURE = r"(?:[\d.]+|one|two|half a)(?: ?(?:stop|ev\b|deg|°|%)|$|,)"
_NO_NOUN = r"(?<!\bthe )(?<!\ba )"  # after an article, the word names a thing and stays as typed
_PREFIXED = "blur|crop|sat|nois|haz|fog|focus|siz|scal|color|touch|light|fram|mov|plac|posit|creat"
_VARIANTS = {
    r"&amp;": "&",
    r"colou?ri[sz]": "coloriz", r"colour": "color", r"\bgrey(?!hound)": "gray",
    r"\bcentre\b": "center", r"(?<=more )(?:turquoise|aqua)\b": "teal",
    r"\b(pixel|neutral|maxim|minim|styl|emphas)is(?=e|ing)": r"\1iz", r"pixel+(?:iz|at)": "pixelat",
    r"\bb ?[&/n] ?w\b|\bbw\b|\bblack[ -]?(?:&|and|n|/|-)[ -]?white\b": "black and white",
    r"\bgray[ -]scale": "grayscale", r"\bback[ -]ground|\bbg\b": "background",
    r"\b(?:anti|counter)[ -]?clock ?wise|\bccw\b": "counterclockwise",
    rf"\bclock[ -]wise|{_NO_NOUN}\bcw\b": "clockwise",
    rf"\b(de|un|re)-(?={_PREFIXED})": r"\1",
    r"\b(over|under)[ -](?=expos|saturat)": r"\1", r"\bupside-down": "upside down",
    r"\balot\b": "a lot", r"\babit\b": "a bit", r"\blil\b": "little",
    r"\b(can|could|would|will|thank|if|do|of|hope) u\b(?!-)": r"\1 you",
    r"\bu(?= (?:can|could|guys)\b)": "you",
    r"\b(do|does|is|are|should|ca|could|would)nt\b": r"\1n't", r"\bw/ ": "with ",
    r"\bw/o\b": "without", r"\balittle\b": "a little", r"\bthsi\b": "this", r"\bt\.v\.?": "tv",
    rf"\bits(?= {_FAULTY})": "it's", rf"(?<!\bit)(?<!there)(?<!that)'s(?= {_FAULTY})": " is",
    r"\btheres\b": "there's",
    r"(?<=er )then(?= (?:the|i|it) )": "than",
    r"(?<=\d),(?=\d{1,2} ?(?:stop|ev\b|deg|°|%|x\b))": ".",
    rf"\bminus (?={_FIGURE})": "-", rf"\bplus (?={_FIGURE})": "+",
    rf"\b({DIAL_NOUN}) ?[:=] ?(?=[+-]?\d)": r"\1 ", r"(?<=\bto )removed\b": "remove",
    rf"{_NO_NOUN}\bphoto[ -]shop|\b(?:shop|ps)(?= out\b)": "photoshop",
    r"(?:^|(?<=please )|(?<=one ))(?:shop|ps)(?= the )": "photoshop",
    r"\bremover(?= the )": "remove", r"(?<=ground )expect\b": "except",
    rf"{_NO_NOUN}\bbur\b": "blur",
    r"(?<!\w)&|&(?!\w\w?\b)| \+ (?=[a-z])": " and ",  # but not in "at&t"
    r"with (\d+ ?px) blocks": r"by \1", r"\bper ?cent\b": "%", r"\bpl[sz]+\b": "please",
    r"\b(zoom|washed|close|touch)-(in|out|up)\b": r"\1 \2",
    r"\b(high|low)-contrast": r"\1 contrast",
    r"\b(?:nice|good) and (?!the |an? )": "",
    r"\bteh\b": "the", r"\b(?:blurr|blru|bulr)\b": "blur", r"\badn\b": "and",
    r"(^|\b(?:is|it's|way|bit|are) )to(?= (?:dark|bright|much)\b)": r"\1too",
}  # fmt: skip

KEYWORDS = """
    brighter brighten brightness bright darker darken lighten lighter contrast saturation saturated
    saturate desaturate vibrant vibrance exposure highlights shadows warmer temperature sharpen
    sharper sharpness background foreground remove delete replace change rotate horizontally
    vertically horizontal vertical clockwise counterclockwise increase decrease reduce enhance
    picture image photo please slightly little significantly degrees grayscale sepia vintage resize
    straighten denoise blurry blurred colorful vignette transparent people person entire cooler
    black white color colors visible darkness intensity clarity objects
""".split()  # noqa: SIM905

# Real words and names that are one typo from a keyword. Checked against the SCOWL word list
# (american-english-large), for nouns. Check again when adding a keyword.
REAL_WORDS = frozenset("""
    brighton blight bight contract contrasts contrasty remote chance charge chang changi vibrancy
    shadowy shallows warner warmed warder warper cooker cooper cooled darken darien darter deplete
    deleted pictured imago photon pleas pleased pleaser brittle lighted lightens lighters lightest
    sharpie sharper sharer shaper sharpens reduced resized reside revise resin vantage blurt burry
    persona parson persons entice entree degree decree block blank back brack blac while write whine
    whit whiter whiten whites whitey colon colony colder dasher dancer rotated removed remover
    removes replaced changed changes changer increased decreased enhanced images photos pictures
    shadow highlight lighten blacks slack blanc blurted vibrato saturday exposures colored denise
    charity clarify intensify visibly object objected brigit colo cooley coors daren darren pearson
    peron waite blighter choler coaler colons contras dankness darer darner decrees enhancer perron
    photog reducer replacer scarper septa ventage vintager whits
""".split())  # fmt: skip  # noqa: SIM905


def normalized(text: str) -> str:
    """Lower case, plain punctuation and single spaces, in any language."""
    text = re.sub(r"(?<=\d) ?½", ".5", text.replace("º", "°"))
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans("’‘−–×\u2044\t", "''--x/ ")).replace("—", ", ")
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Cs"))
    return " ".join(text.split())


def respell(text: str) -> str:
    """Normalized, in American spelling and without typos."""
    text = normalized(text)
    for variant, standard in _VARIANTS.items():
        text = re.sub(variant, standard, text)
    text = re.sub(r"(?<![\w#&])[a-z]{4,20}(?!\w)", lambda word: correct(word[0]), text)
    return " ".join(text.split())


def correct(word: str) -> str:
    if word in REAL_WORDS or word in KEYWORDS:
        return word
    return next((keyword for keyword in KEYWORDS if _is_typo(word, keyword)), word)


def _is_typo(word: str, keyword: str) -> bool:
    """One letter wrong, missing, extra or swapped, but not the first, and not an inflection."""
    if word[0] != keyword[0] or abs(len(word) - len(keyword)) > 1:
        return False
    if word in (keyword + "s", keyword + "d"):
        return False
    at = next(
        (i for i, pair in enumerate(zip(word, keyword, strict=False)) if len(set(pair)) > 1), None
    )
    if at is None:
        return True
    typed, meant = word[at:], keyword[at:]
    swapped = typed[1::-1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
