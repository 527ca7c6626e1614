"""The page's own routes: those of `gridglance.page.routes`, and the watched folder's."""

from __future__ import annotations

from functools import partial

from flask import Blueprint, Response, abort, jsonify, request

from gridglance import page
from gridglance.page.routes import Reply, find
from gridglance.web.budget import work_aside, work_on
from gridglance.web.newest import Watcher
from gridglance.web.uploads import received

FIXED_PICTURE_SECONDS = 3600
MAX_DETAILS_BYTES = 2**20


def routes(watcher: Watcher | None) -> Blueprint:
    routes = Blueprint("page", __name__)

    @routes.get("/setup")
    def setup() -> Response:
        return jsonify({**page.setup(), "watching": watcher and watcher.name})

    @routes.get("/arrivals")
    def arrivals() -> Response:
        return jsonify(watcher and watcher.listing())

    @routes.get("/arrivals/<run>/<int:number>")
    def arrival(run: str, number: int) -> Response:
        data = watcher.file(run, number) if watcher else None
        return _response(None if data is None else Reply("application/octet-stream", data))

    @routes.get("/<path:path>")
    def get(path: str) -> Response:
        route = find("GET", path) or abort(404)
        response = _response(route.reply(path))
        if route.every and route.media_type.startswith("image/"):
            response.cache_control.max_age = FIXED_PICTURE_SECONDS
        return response

    @routes.post("/<path:path>")
    def post(path: str) -> Response:
        route = find("POST", path) or abort(404)
        if not route.takes_file:
            request.max_content_length = MAX_DETAILS_BYTES
            work = partial(route.reply, path, request.form.get("details", ""))
            return _response(work_aside(work))
        upload, details = received(), request.form.get("details", "")
        work = partial(route.reply, path, details, upload)
        return _response(work_on(upload.data if upload else b"", work))

    return routes


def _response(reply: Reply | None) -> Response:
    if reply is None:
        abort(404)
    return Response(reply.body, mimetype=reply.media_type)
