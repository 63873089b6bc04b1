"""By brute force, what must hold of some corrections however their contradictions are settled."""

from collections import defaultdict


def certain_pairs(said):
    """`said` has each correction's pairs together and pairs apart, oldest first. Yields a pair and if it is together.

    A pair is left out if newer words, even overridden ones, could add up to contradict it.
    """
    circles, parted = defaultdict(set), set()
    for together, apart in reversed(list(said)):
        for one, other in together:
            united = {one, other} | circles[one] | circles[other]
            circles.update(dict.fromkeys(united, united))
        yield from ((pair, True) for pair in together if not any(set(each) <= circles[pair[0]] for each in parted))
        yield from (((one, other), False) for one, other in apart if other not in circles[one])
        parted |= apart
