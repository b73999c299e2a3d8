"""`webviz watch`: a traced program as an offline file, made with no server and no store."""

from webviz.engine.case import Case
from webviz.library.exhibits import Exhibit
from webviz.pictures.scene import Look
from webviz.replay.value import Replay
from webviz.settings import Settings
from webviz.translations import terminal_language
from webviz.web.factory import rendering_app
from webviz.web.language import translate
from webviz.web.offline import offline_player


def replay_file(case: Case, replay: Replay | None, title: str) -> bytes:
    exhibit = Exhibit(case.text(), case, title.encode(errors="replace").decode(), recorded=replay)
    app = rendering_app(Settings(database_url=""))
    with app.test_request_context(query_string={"lang": terminal_language()}):
        response = offline_player(exhibit, None, Look(translate=translate))
        response.direct_passthrough = False
        return response.get_data()
