from datetime import date, timedelta

import pytest

from newsgroups.events.onset import onset


def day(number):
    return date(2024, 3, 1) + timedelta(days=number)


def uses(counts):
    return {day(number): count for number, count in counts.items()}


@pytest.mark.parametrize("stray", [-4000, -6, -1, 900])
def test_one_misdated_article_does_not_move_the_date(stray):
    assert onset(uses({0: 3, 1: 9, 2: 4, stray: 1})) == day(0)


def test_an_old_spell_of_use_and_a_trickle_do_not_count():
    assert onset(uses({-300: 12, -2: 2, 0: 15, 3: 40})) == day(0)


def test_a_name_that_is_used_once_a_day_dates_from_its_main_spell():
    assert onset(uses({-500: 1, 0: 1, 2: 1, 5: 1})) == day(0)
