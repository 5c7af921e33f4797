"""The least that a Flask scorekeeper could be: what the server's figures are divided by."""

import sys

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import Mapped, mapped_column
from waitress import create_server

GAMES, ROUNDS, PLAYERS = 5_000, 15, 4

folder, task = sys.argv[1:3]
app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = f"sqlite:///{folder}/floor.sqlite3"
db = SQLAlchemy(app)
page = app.jinja_env.from_string(
    "<table>{% for row in scores|batch(4) %}<tr>"
    "{% for score in row %}<td>{{ score.points }}</td>{% endfor %}</tr>{% endfor %}</table>"
)


class Score(db.Model):
    id: Mapped[int] = mapped_column(primary_key=True)
    game: Mapped[int] = mapped_column(index=True)
    points: Mapped[int]


@app.get("/games/<int:game>")
def show(game):
    return page.render(scores=db.session.scalars(db.select(Score).filter_by(game=game)).all())


if task == "fill":
    with app.app_context():
        db.create_all()
        rows = [
            {"game": n // (ROUNDS * PLAYERS), "points": n % 90}
            for n in range(GAMES * ROUNDS * PLAYERS)
        ]
        db.session.execute(db.insert(Score), rows)
        db.session.commit()
else:
    server = create_server(app, host="127.0.0.1", port=0)
    print(server.effective_port, flush=True)
    server.run()
