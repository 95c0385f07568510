"""The worlds and scenarios of a file, as they are in the project once it has been imported."""

from application.cases.documents import SavedDocuments
from interface.views.base import View
from interface.views.scenarios import ScenarioDetail, scenario_detail
from interface.views.worlds import WorldDetail, world_detail


class FileImport(View):
    worlds: list[WorldDetail]
    scenarios: list[ScenarioDetail]


def file_import(saved: SavedDocuments) -> FileImport:
    return FileImport(
        worlds=[world_detail(each) for each in saved.worlds],
        scenarios=[scenario_detail(each) for each in saved.scenarios],
    )
