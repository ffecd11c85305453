"""The words that requests about lettering are made of."""

from .lexicon import SIDE
from .patterns import one_of

TEXT = one_of("""
    text texts words? caption title headline heading subtitles? lettering letters? writing wording
    inscription phrase slogan sentence numbers? date_stamp timestamp
""")
SAYING = "(?:(?:that|which) (?:says?|reads?)|saying|reading|to (?:say|read))"
NAMED = rf"(?:(?:the|a|an|some|all|any|this|of) )*(?P<manner>(?:[\w#-]+ ){{0,3}}?){TEXT}\b:?"
WHERE = "(?:on|onto|to|in|at|across|over|above|below|under|near|from|of|along|inside|beneath)"
POSITION = rf"(?:{SIDE}|center|middle)(?:[ -](?:{SIDE}|center|middle))?"
STRIP = r"(?:on|in|over|with) an? ((?:[\w#-]+ ){0,3}?)(?:strip|band|bar|banner|ribbon)\b"
TYPEFACE = (
    "font|typeface|bold|bolder|italics?|cursive|underlined?|handwrit(?:ten|ing)|serif|uppercase"
    "|lowercase|script|calligraphy"
)
