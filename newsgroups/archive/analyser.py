"""The first stage: claim new articles, analyse them outside any transaction, and save the results."""

import math
import os
import socket
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from entities.directory import Directory
from entities.encoding.downloads import ensure_models
from entities.linking.company_lists import current_directory
from newsgroups.archive import analysis, pool
from newsgroups.archive.languages import LanguageIdentifier
from newsgroups.archive.models import Analysis, Article, Articles, Stage
from newsgroups.archive.stored import facts_json, name_row
from newsgroups.base.errors import Problem
from newsgroups.base.progress import Progress, no_progress
from newsgroups.base.rows import insert_rows, update_rows
from newsgroups.work.leases import live_leases, try_lease

BATCH, CHARACTERS = 64, 500_000
ALONE_AFTER = 2
"""An article whose batch died this often is tried by itself, to find the one that kills the process."""
GIVE_UP_AFTER = 5

Results = list[analysis.Analysis | str]


def analyse_for_a_while() -> int:
    """A chore. It returns after a while, so that the status page can count what it has done."""
    return analyse_articles(most=5000)


def analyse_articles(
    progress: Progress = no_progress, between_batches: Callable[[], object] = lambda: None, most: float = math.inf
) -> int:
    """Analyse until no unclaimed article is left, and return how many were done."""
    with try_lease(f"analyser {socket.gethostname()} {os.getpid()}") as held:
        if held is None or not (total := unclaimed().count()):
            return 0
        ensure_models()
        processes, directory = processes_for(total), current_directory()
        done, identifier = 0, LanguageIdentifier()
        running: deque[tuple[list[int], Future[Results]]] = deque()
        with pool.make_pool(processes) as executor:
            try:
                while True:
                    while (
                        done < most
                        and len(running) < 4 * processes - 2
                        and (texts := claim(held.holder, alone=not running))
                    ):
                        batch = [(*texts[pk], language) for pk, language in identifier.identify(texts).items()]
                        running.append((list(texts), executor.submit(pool.analyse_each, batch, directory)))
                    progress("Analysing", done, max(total, done))
                    if not running:
                        return done
                    ids, future = running.popleft()
                    save(dict(zip(ids, future.result(), strict=True)), held.holder, directory)
                    done += len(ids)
                    if done % (12 * BATCH) < len(ids):
                        between_batches()
            except BrokenExecutor as error:
                raise Problem("An analysis process died, perhaps short of memory. Nothing is lost.") from error
            except BaseException:
                # An interruption or a missing model does not count as a failed attempt for these articles.
                executor.shutdown(cancel_futures=True)
                Article.objects.at(Stage.NEW).filter(claim=held.holder).update(attempts=F("attempts") - 1)
                raise


def unclaimed() -> Articles:
    return Article.objects.at(Stage.NEW).exclude(claim__in=live_leases().values("holder"))


def claim(holder: str, alone: bool) -> dict[int, tuple[str, str]]:
    """Claims a batch, the newest first. Articles whose batches crashed before come last, one at a time."""
    while True:
        ids = unclaimed().filter(attempts__lt=ALONE_AFTER).order_by("-pk").batch(BATCH, CHARACTERS)
        if not ids and alone:
            unclaimed().filter(attempts__gte=GIVE_UP_AFTER).update(
                stage=Stage.SET_ASIDE, problem="It kills the worker."
            )
            ids = list(unclaimed().values_list("pk", flat=True)[:1])
        if not ids:
            return {}
        if unclaimed().filter(pk__in=ids).update(claim=holder, attempts=F("attempts") + 1):
            mine = Article.objects.filter(pk__in=ids, claim=holder)
            return {pk: (title, text) for pk, title, text in mine.values_list("pk", "title", "text")}


@transaction.atomic
def save(results: dict[int, analysis.Analysis | str], holder: str, directory: Directory) -> None:
    # An edit clears the claim, so the analysis of a text that has since changed is dropped here.
    mine = Article.objects.select_for_update().filter(pk__in=results, claim=holder).values_list("pk", flat=True)
    analyses, changes, version = [], {}, version_to_store(directory)
    for pk in mine:
        if isinstance(result := results[pk], str):
            Article.objects.filter(pk=pk).update(stage=Stage.SET_ASIDE, claim="", problem=result[:500])
            continue
        reading = result.reading
        names = list(map(name_row, reading.names))
        analyses.append(
            (pk, version, result.version, result.profile, reading.sentences, facts_json(reading.facts), names)
        )
        changes[pk] = (
            Stage.ANALYSED,
            "",
            0,
            reading.text[slice(*reading.lead)],
            reading.language,
            reading.is_round_up,
        )
    Analysis.objects.filter(pk__in=changes).delete()
    columns = ["article", "names_version", "profile_version", "profile", "sentences", "facts", "unresolved"]
    insert_rows(Analysis, columns, analyses)
    update_rows(Article, ["stage", "claim", "attempts", "lead", "language", "is_round_up"], changes)


def version_to_store(directory: Directory) -> str:
    """Empty if a list of companies was added or removed while the names were found, so that they are found again."""
    return analysis.names_version(directory) if directory.version == current_directory().version else ""


def reanalyse(articles: Articles) -> int:
    return articles.update(stage=Stage.NEW, claim="", attempts=0, problem="")


def reanalyse_stale() -> int:
    """Queues what another version of the analysis made: all of it for a new profile, else only its names."""
    profiles = made_by_another("profile_version", analysis.PROFILE_VERSION).exclude(
        profile_version__in=[analysis.NEEDS_ENCODER, analysis.COULD_USE_ENCODER]
    )
    queued = reanalyse(Article.objects.filter(pk__in=profiles.values("pk"), stage__gt=Stage.NEW))
    names = made_by_another("names_version", analysis.names_version(current_directory()))
    # Given a join, SQLite would go through every article to find the few.
    is_analysed = Exists(Article.objects.filter(pk=OuterRef("pk"), stage__gt=Stage.NEW))
    return queued + names.filter(is_analysed).update(names_version="")


def made_by_another(column: str, version: str) -> QuerySet[Analysis]:
    """Two ranges can use the index, where "not equal" would read every row."""
    lower = Q(**{f"{column}__gt": "", f"{column}__lt": version})
    return Analysis.objects.filter(lower | Q(**{f"{column}__gt": version}))


def processes_for(articles: int) -> int:
    """How many processes to analyse with. With a broker it is one, since the workers run in parallel already."""
    return pool.process_count(articles) if settings.ONE_MACHINE else 1
