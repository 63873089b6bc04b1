from dataclasses import replace

import pytest

from entities.models import Alias, Entity
from entities.readings import Evidence, Kind, Name
from entities.resolution import resolve

pytestmark = pytest.mark.django_db


def name(spelling, kind=Kind.COMPANY, **known):
    return Name(spelling, kind, ((0, 1),), 0.5, 0.5, **known)


def entities(*names):
    """Resolves each name in a call of its own, and then follows the merges."""
    found = [Entity.objects.get(pk=resolve([[one]])[0][0]) for one in names]
    return [(entity := Entity.objects.get(pk=old.pk)).merged_into or entity for old in found]


@pytest.mark.parametrize("order", [1, -1])
def test_a_short_name_joins_the_full_one_whichever_came_first(order):
    first, second = entities(*[name("Goldman Sachs Group Inc"), name("Goldman")][::order])
    assert first == second
    assert first.name == "Goldman Sachs"
    assert not Alias.objects.exclude(entity=first).exists()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "names",
    [
        [name("Zen-Mart Inc"), name("Zenmart Inc")],
        [name("Zen-Mart Stores Inc", short_forms=("Zen-Mart",)), name("Zenmart")],
        [name("JKHalden Orbix & Co", short_forms=("JKHalden",)), name("J.K. Halden")],
        [name("Zentragroup Inc"), name("Zentra", ticker="ZN", evidence=Evidence.STATED)],
        [name("Zentra International SA", short_forms=("Zentra",)), name("Zentra SpA"), name("Zentra SpA")],
        [name("iSlate", Kind.PRODUCT), name("iSlates", Kind.PRODUCT)],
    ],
)
def test_spellings_that_differ_by_a_space_a_plural_or_an_empty_word_are_one_entity(names, order):
    assert len(set(entities(*names[::order]))) == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("office", "bodies"), [("Department", 1), ("Ministry", 2)])
def test_a_department_is_one_body_in_either_word_order(office, bodies, order):
    names = [name(spelling, Kind.ORGANISATION) for spelling in (f"{office} of Fisheries", f"Fisheries {office}")]
    assert len(set(entities(*names[::order]))) == bodies


def test_a_respelling_that_a_person_has_set_apart_stays_apart():
    entities(name("Zen-Mart Inc"))
    Entity.objects.update(locked=True)
    assert len(set(entities(name("Zenmart Inc"), name("Zen-Mart Inc")))) == 2


@pytest.mark.parametrize(
    "names",
    [
        [name("Apple Hospitality REIT Inc"), name("Apple")],
        [name("Siemens Healthineers AG"), name("Siemens AG")],
        [name("Ann Okafor", Kind.PERSON), name("Ben Okafor", Kind.PERSON), name("Okafor", Kind.PERSON)],
        [name("Zentra Motors Inc"), name("Zentra Foods Inc"), name("Zentra")],
        [name("Halden Inc", evidence=Evidence.STATED), name("Halden", Kind.PERSON, evidence=Evidence.STATED)],
        [name("Zentra Securities"), name("Zentra")],
        [name("Zentra International Inc"), name("Zentra Ltd")],
        [name("Summit International Inc", short_forms=("Summit",)), name("Summit Inc")],
        [name("Workgroup Inc"), name("Work Inc")],
        [name("Z&A Inc"), name("ZA Inc")],
        [name("Zentra USA Inc", short_forms=("Zentra",)), name("Zentra")],
        [replace(name("Zentra Orbix Technology"), salience=0.1), name("Zentra Orbix")],
        [name("Zentra Inc", ticker="ZN"), name("Zinco Ltd", ticker="ZN")],
    ],
)
def test_different_things_stay_apart(names):
    assert len(set(entities(*names))) == len(names)


@pytest.mark.parametrize("order", [1, -1])
def test_a_name_keeps_the_inner_capitals_that_a_wire_flattens(order):
    assert entities(*[name("Jetzen Inc"), name("JetZen Inc")][::order])[0].name == "JetZen"


def test_an_acronym_is_learnt_from_another_text():
    full, short = entities(name("General Electric Co", short_forms=("GE",)), name("GE"))
    assert full == short


def test_a_ticker_joins_two_names():
    assert len(set(entities(name("Ford Motor Co", ticker="F"), name("Ford", ticker="F")))) == 1


def test_a_surname_goes_to_the_one_person_well_known_by_it():
    known = name("Ann Okafor", Kind.PERSON, short_forms=("Okafor",))
    assert {entity.name for entity in entities(known, known, known, name("Okafor", Kind.PERSON))} == {"Ann Okafor"}


def test_a_company_goes_by_its_short_name_until_another_owns_it():
    energy = name("Zentra Energy AG", short_forms=("Zentra",))
    assert entities(energy, name("Zentra"))[0].name == "Zentra"
    assert [entity.name for entity in entities(name("Zentra AG"), energy)] == ["Zentra", "Zentra Energy"]


def test_one_statement_of_a_type_outweighs_many_guesses():
    guesses = [name("Zentra", Kind.PERSON, evidence=Evidence.GUESSED)] * 40
    [[pk, *_]] = resolve([[*guesses, name("Zentra Inc", evidence=Evidence.STATED)]])
    assert Entity.objects.get(pk=pk).type == Kind.COMPANY


def test_a_persons_name_and_type_stay():
    entities(name("Zentra"))
    Entity.objects.update(name="Zentra Trust", type=Kind.ORGANISATION, locked=True)
    [entity] = entities(name("Zentra Inc", evidence=Evidence.STATED))
    assert (entity.name, entity.type) == ("Zentra Trust", Kind.ORGANISATION)


def test_a_persons_alias_is_followed():
    [entity] = entities(name("Zentra Inc"))
    entity.aliases.create(key="big z", spelling="Big Z")
    assert entities(name("Big Z")) == [entity]


def test_merges_are_never_chained():
    [short] = entities(name("Goldman"))
    earlier = Entity.objects.create(name="GS", key="gs", merged_into=short)
    [full] = entities(name("Goldman Sachs Group Inc"))
    earlier.refresh_from_db()
    assert earlier.merged_into == full


def test_resolving_again_gives_the_same_ids():
    texts = [
        [name("Goldman"), name("Okafor", Kind.PERSON)],
        [],
        [name("Goldman Sachs Group Inc"), name("Peru", Kind.PLACE)],
    ]
    assert resolve(texts) == resolve(texts) == resolve(texts)


def test_many_texts_take_a_few_queries(django_assert_max_num_queries):
    texts = [[name(f"Zentra{number} Inc")] for number in range(80)]
    resolve(texts[:40])
    with django_assert_max_num_queries(8):
        resolve(texts)
