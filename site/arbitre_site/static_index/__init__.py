"""The static site's search: the engine's scripts, and the data that they load on demand.

All are classic scripts, the only kind of file that a page opened from disk may load.
"""

import sqlite3
from collections.abc import Sequence

from arbitre_kb import index
from arbitre_search.card_table import card_table, field_directory
from arbitre_search.library import FEW_GAMES
from arbitre_site import paths
from arbitre_site.static_index import bundling, directory, packing


def game_files(connection: sqlite3.Connection, game: str) -> dict[str, bytes]:
    loaded = index.load(connection, game)
    if loaded is None:
        return {}
    records = [index.load_passage(connection, loaded, passage) for passage in range(len(loaded.flags))]
    files = {paths.game(game, "search.js"): bundling.data_script(packing.pack(loaded, records))}
    files[paths.game(game, "related.js")] = bundling.data_script(packing.keyed(loaded.related))
    passages, columns = card_table(connection, loaded)
    if passages:
        table = {"passages": passages, "columns": list(columns.items())}
        files[paths.game(game, "fields.js")] = bundling.data_script(table)
    return files


def site_files(connection: sqlite3.Connection, games: Sequence[str]) -> dict[str, bytes]:
    published = set(games)
    sql = "select game, title from index_games join games on id = game order by game"
    rows = [row for row in connection.execute(sql) if row[0] in published]
    shards = directory.shards(connection, [row[0] for row in rows]) if len(rows) > FEW_GAMES else {}
    by_game = field_directory(connection).items()
    fields = [(game, list(names.items())) for game, names in by_game if game in published]
    library = {"games": rows, "initials": "".join(shards), "fields": fields}
    return bundling.scripts(library) | {
        f"search/words-{initial}.js": bundling.data_script(shard) for initial, shard in shards.items()
    }
