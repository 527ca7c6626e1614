"""The Flask application: its routes, and what holds for every request."""

from __future__ import annotations

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import Forbidden, HTTPException

from gridglance.answer import record
from gridglance.solver import GridglanceError
from gridglance.web import api, bundled, playing, solving
from gridglance.web.access import Gate, cookie_name
from gridglance.web.uploads import InMemoryRequest

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(gate: Gate) -> Flask:
    app = Flask(__name__)
    app.request_class = InMemoryRequest
    app.register_blueprint(api.routes, url_prefix="/api")
    for module in (bundled, playing, solving):
        app.register_blueprint(module.routes, url_prefix="/page")

    @app.get("/")
    def page() -> Response:
        response = app.send_static_file("index.html")
        if gate.token:
            response.set_cookie(cookie_name(request), gate.token, httponly=True, samesite="Lax")
        return response

    @app.before_request
    def guard() -> None:
        if objection := gate.objection(request):
            raise Forbidden(objection)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        # Windows takes these types from its registry, where they are often wrong.
        for suffix, mimetype in ((".js", "text/javascript"), (".svg", "image/svg+xml")):
            if request.path.endswith(suffix) and response.status_code == 200:
                response.mimetype = mimetype
        return response

    @app.errorhandler(GridglanceError)
    def bad_input(error: GridglanceError) -> tuple[Response, int]:
        return jsonify(record(None, "bad_input", str(error))), 400

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> Response:
        is_navigation = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        message = error.description or error.name
        if is_navigation:
            response = Response(message, mimetype="text/plain")
        else:
            response = jsonify(message=message)
        response.status_code = error.code or 500
        response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
        return response

    return app
