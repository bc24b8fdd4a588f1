//! What the rules draw on a board, as the web client is sent it.

use henka_board::Point;
use henka_game::{Game, View};
use henka_scene::{Diagram, Line, Sign, Zone, fits_a_point};
use serde_json::{Value, json};

use super::frame::indices;
use super::{Play, Role};
use crate::error::{Fault, Result};

/// All but the backdrop, which belongs to the [geometry](super::geometry).
pub fn figures(diagram: &Diagram) -> Value {
    let sign = |(point, sign): (&Point, &Sign)| {
        let mut look = match sign {
            Sign::Colour(colour) => json!({ "colour": colour.name() }),
            Sign::Tint(tint) => json!({ "tint": tint.hex() }),
            Sign::Symbol(_) => json!({}),
        };
        look["name"] = json!(sign.name());
        json!([point.index(), look])
    };
    let texts = diagram.texts.iter().filter(|(_, text)| fits_a_point(text));
    let tags = diagram.tags().into_iter();
    let tags = tags.map(|(text, points)| json!({ "text": text, "points": indices(points.iter()) }));
    let zone = |Zone { points, tint, caption }: &Zone| json!({ "points": indices(points.iter()), "tint": tint.hex(), "caption": caption });
    let line = |Line { from, to, tint, is_arrow }: &Line| json!({ "from": from.index(), "to": to.index(), "tint": tint.hex(), "isArrow": is_arrow });
    json!({
        "signs": diagram.signs.iter().map(sign).collect::<Value>(),
        "texts": texts.map(|(point, text)| json!([point.index(), text])).collect::<Value>(),
        "tags": tags.collect::<Value>(),
        "zones": diagram.zones.iter().map(zone).collect::<Value>(),
        "lines": diagram.lines.iter().map(line).collect::<Value>(),
        "fog": indices(diagram.fog.iter()),
    })
}

/// What one view draws on the viewer's own board that another does not.
fn added(view: &View, to: &View) -> Value {
    let (board, usual) = (&view.boards[view.home()], &to.boards[to.home()].figures);
    let mut diagram = Diagram::new(board.graph.clone());
    board.figures.iter().filter(|it| !usual.contains(it)).for_each(|it| diagram.add(it.clone()));
    figures(&diagram)
}

/// The figures that show in a view only while the point of this name is chosen.
pub fn preview(game: &Game, view: &View, point: &str) -> Result {
    let point = view.boards[view.home()].graph.point(point).map_err(Fault::bad_input)?;
    Ok(json!({ "figures": added(&game.view_choosing(view.viewer, point), view) }))
}

impl Play {
    pub fn preview(&self, role: Role, point: &str) -> Result {
        preview(self.game(), &self.view(role), point)
    }
}
