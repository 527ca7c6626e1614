"""The Flask application: its routes, and what holds for every request."""

from __future__ import annotations

from datetime import timedelta
from pathlib import PurePosixPath

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import (
    ClientDisconnected,
    Forbidden,
    HTTPException,
    InternalServerError,
    RequestEntityTooLarge,
)

from gridglance.record import blank_record
from gridglance.solver import GridglanceError
from gridglance.web import api, page_routes, static_files, uploads
from gridglance.web.access import Gate, cookie_name
from gridglance.web.newest import Watcher

HEADERS = {
    "Content-Security-Policy": f"{static_files.CONTENT_POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
COOKIE_LIFE = timedelta(days=400)
"""The longest that browsers allow."""


def create_app(gate: Gate, watcher: Watcher | None = None) -> Flask:
    app = Flask(__name__, template_folder="static")
    app.request_class = uploads.InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = uploads.MAX_FORM_BYTES
    app.register_blueprint(api.routes, url_prefix="/api")
    app.register_blueprint(page_routes.routes(watcher), url_prefix="/page")
    app.teardown_request(uploads.release)

    @app.get("/")
    def page() -> Response:
        response = app.send_static_file("index.html")
        response.mimetype = "text/html"
        if gate.token:
            name = cookie_name(request)
            response.set_cookie(name, gate.token, COOKIE_LIFE, httponly=True, samesite="Lax")
        return response

    @app.get("/manifest.webmanifest")
    def manifest() -> Response:
        # A page opened from the home screen may not share the browser's cookies.
        query = f"?token={gate.token}" if gate.token else ""
        response = jsonify(static_files.manifest(query) | {"id": "/"})
        response.mimetype = "application/manifest+json"
        return response

    @app.before_request
    def guard() -> None:
        uploads.check_length()
        if objection := gate.objection(request):
            raise Forbidden(objection)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if request.endpoint == "static" and response.status_code == 200:
            response.mimetype = static_files.TYPES[PurePosixPath(request.path).suffix]
        return response

    @app.errorhandler(GridglanceError)
    def bad_input(error: GridglanceError) -> tuple[Response, int]:
        return jsonify(blank_record(None, "bad_input", str(error))), 400

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> tuple[Response, int]:
        return jsonify(blank_record(None, "bad_input", uploads.TOO_LARGE)), 413

    @app.errorhandler(ClientDisconnected)
    def cut_off(_: ClientDisconnected) -> tuple[Response, int]:
        return jsonify(blank_record(None, "bad_input", uploads.CUT_OFF)), 400

    @app.errorhandler(InternalServerError)
    def fault(error: InternalServerError) -> tuple[Response, int]:
        message = "Gridglance met a fault of its own, not in the input; its terminal shows where."
        if isinstance(error.original_exception, MemoryError):
            message = "This needs more memory than is free; close other programs, or shrink it."
        return jsonify(blank_record(None, "failed", message)), 500

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> Response:
        is_navigation = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        message = error.description or error.name
        if is_navigation:
            response = Response(render_template("refusal.html", message=message))
        else:
            response = jsonify(message=message)
        response.status_code = error.code or 500
        response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
        return response

    return app
