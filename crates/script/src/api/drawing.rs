//! The figures that `panels` draws on the board.

use henka_board::PointSet;
use henka_game::{Audience, Context, OptionKind, Source, Value as Data};
use henka_scene::{Backdrop, Figure, Line, Pin, Tint, Zone};

use super::api;
use crate::convert::{self, audience, points};
use crate::sandbox::spend;
use crate::stop::{Reply, misuse};
use crate::value::{Collection, Text, Value};

/// The most letters in a text on the board, or in a caption.
const LONGEST_TEXT: usize = 60;

/// Whom a figure is for, if not for all who may know it.
type Whom<'a> = Option<&'a Value>;

fn draw(game: &mut Context, whom: Whom, figure: Figure) -> Reply {
    spend(figure.size());
    let to = whom.map(|whom| audience(whom, game)).transpose()?;
    game.draw(figure, to)
}

fn one_line(text: &str) -> Reply<String> {
    if text.chars().nth(LONGEST_TEXT).is_some() {
        return Err(misuse(format!("text on the board can have at most {LONGEST_TEXT} letters")));
    }
    Ok(convert::plain(text).trim().to_owned())
}

fn draw_text(game: &mut Context, whom: Whom, at: &Value, text: &Value) -> Reply {
    let text = one_line(&convert::data(text)?.to_string())?;
    draw(game, whom, Figure::Text(points(at, game.board())?, text))
}

/// In `panels` the board holds only the values that its viewer knows, so none is withheld.
fn draw_values(game: &mut Context, to: Audience, name: &str) -> Reply {
    let text =
        |(at, value): (_, &Data)| Ok(Figure::Text(PointSet::of(at), one_line(&value.to_string())?));
    let texts: Vec<Figure> = game.values(name).map(text).collect::<Reply<_>>()?;
    spend(texts.len());
    texts.into_iter().try_for_each(|text| game.draw(text, Some(to)))
}

fn draw_zone(game: &mut Context, whom: Whom, at: &Value, tint: &str, caption: &str) -> Reply {
    let (points, tint) = (points(at, game.board())?, tint.parse::<Tint>().map_err(misuse)?);
    draw(game, whom, Figure::Zone(Zone { points, tint, caption: one_line(caption)? }))
}

fn draw_lines(
    game: &mut Context,
    whom: Whom,
    ends: [&Value; 2],
    tint: &str,
    is_arrow: bool,
) -> Reply {
    let [starts, ends] = ends.map(|end| points(end, game.board()));
    let (starts, ends, tint) = (starts?, ends?, tint.parse::<Tint>().map_err(misuse)?);
    spend(starts.len() * ends.len());
    for from in starts.iter() {
        for to in ends.iter().filter(|to| *to != from) {
            draw(game, whom, Figure::Line(Line { from, to, tint, is_arrow }))?;
        }
    }
    Ok(())
}

fn pins_of(game: &Context, pins: &Collection) -> Reply<Vec<Pin>> {
    let pin = |(name, pixel): (&Text, &Value)| {
        let point = game.board().point(name).map_err(crate::stage::from_board)?;
        convert::place(pixel).map(|pixel| (point, [pixel.x, pixel.y]))
    };
    let pins: Vec<Pin> = pins.fields().map(pin).collect::<Reply<_>>()?;
    match pins.iter().any(|(_, pixel)| *pixel != pins[0].1) {
        true => Ok(pins),
        false => Err(misuse("a picture is pinned by two points or more, at different pixels")),
    }
}

fn draw_backdrop(game: &mut Context, whom: Whom, option: &str, pins: Option<&Collection>) -> Reply {
    let kind = game.options().get(option).map(|(spec, _)| &spec.kind);
    if !matches!(kind, Some(OptionKind::File(format)) if format == Source::PICTURE) {
        return Err(misuse(format!("`{option}` must be an option with `.file(\"picture\")`")));
    }
    let Some(image) = game.options().image(option).cloned() else { return Ok(()) };
    let pins = pins.map_or(Ok(Vec::new()), |pins| pins_of(game, pins))?;
    draw(game, whom, Figure::Backdrop(Backdrop { image, pins }))
}

api!(
    /// In `panels`, writes a number or some text on points, and on the stones there.
    fn write(game: &mut Context, at: &Value, text: &Value) -> Reply {
        draw_text(game, None, at, text)
    }

    /// In `panels`, writes on points for just some seats, colours or sides.
    fn write_for(game: &mut Context, whom: &Value, at: &Value, text: &Value) -> Reply {
        draw_text(game, Some(whom), at, text)
    }

    /// In `panels`, writes this rule's values of a name on the stones or points that bear them.
    fn write_values(game: &mut Context, name: &str) -> Reply {
        draw_values(game, Audience::EVERYONE, name)
    }

    /// In `panels`, writes the values of a name for just some seats, colours or sides.
    fn write_values_for(game: &mut Context, whom: &Value, name: &str) -> Reply {
        draw_values(game, audience(whom, game)?, name)
    }

    /// In `panels`, tints some points: `"green"`, `"orange"` or any `"#20a0ff"`.
    fn tint(game: &mut Context, at: &Value, tint: &str) -> Reply {
        draw_zone(game, None, at, tint, "")
    }

    /// In `panels`, tints some points, and says under the board what that means.
    #[call(tint)]
    fn tint_captioned(game: &mut Context, at: &Value, tint: &str, caption: &str) -> Reply {
        draw_zone(game, None, at, tint, caption)
    }

    /// In `panels`, tints some points for just some seats, colours or sides.
    fn tint_for(game: &mut Context, whom: &Value, at: &Value, tint: &str) -> Reply {
        draw_zone(game, Some(whom), at, tint, "")
    }

    /// In `panels`, tints some points for just some viewers, with a caption.
    #[call(tint_for)]
    fn tint_captioned_for(
        game: &mut Context,
        whom: &Value,
        at: &Value,
        tint: &str,
        caption: &str,
    ) -> Reply {
        draw_zone(game, Some(whom), at, tint, caption)
    }

    /// In `panels`, draws a line in a tint from each of some points to each of some others.
    fn line(game: &mut Context, from: &Value, to: &Value, tint: &str) -> Reply {
        draw_lines(game, None, [from, to], tint, false)
    }

    /// In `panels`, draws lines for just some seats, colours or sides.
    fn line_for(game: &mut Context, whom: &Value, from: &Value, to: &Value, tint: &str) -> Reply {
        draw_lines(game, Some(whom), [from, to], tint, false)
    }

    /// In `panels`, draws an arrow in a tint from each of some points to each of some others.
    fn arrow(game: &mut Context, from: &Value, to: &Value, tint: &str) -> Reply {
        draw_lines(game, None, [from, to], tint, true)
    }

    /// In `panels`, draws arrows for just some seats, colours or sides.
    fn arrow_for(game: &mut Context, whom: &Value, from: &Value, to: &Value, tint: &str) -> Reply {
        draw_lines(game, Some(whom), [from, to], tint, true)
    }

    /// In `panels`, lays fog over some points for all but the referee. It hides no stone: `tell`
    /// does that.
    fn fog(game: &mut Context, at: &Value) -> Reply {
        draw(game, None, Figure::Fog(points(at, game.board())?))
    }

    /// In `panels`, lays fog for just some seats, colours or sides.
    fn fog_for(game: &mut Context, whom: &Value, at: &Value) -> Reply {
        draw(game, Some(whom), Figure::Fog(points(at, game.board())?))
    }

    /// In `panels`, covers the board with the picture that an option names, if it names one.
    fn backdrop(game: &mut Context, option: &str) -> Reply {
        draw_backdrop(game, None, option, None)
    }

    /// In `panels`, puts a picture behind the board, fitted to the pixels under some points:
    /// `#{ A1: [40, 560], J9: [560, 40] }`.
    #[call(backdrop)]
    fn backdrop_pinned(game: &mut Context, option: &str, pins: &Collection) -> Reply {
        draw_backdrop(game, None, option, Some(pins))
    }

    /// In `panels`, covers the board with a picture for just some seats, colours or sides.
    fn backdrop_for(game: &mut Context, whom: &Value, option: &str) -> Reply {
        draw_backdrop(game, Some(whom), option, None)
    }

    /// In `panels`, puts a fitted picture behind the board for just some viewers.
    #[call(backdrop_for)]
    fn backdrop_pinned_for(
        game: &mut Context,
        whom: &Value,
        option: &str,
        pins: &Collection,
    ) -> Reply {
        draw_backdrop(game, Some(whom), option, Some(pins))
    }

    /// In `panels`, the point that the viewer has chosen but not yet played. There may be none.
    #[get]
    fn chosen(game: &mut Context) -> Reply<PointSet> {
        Ok(game.chosen()?.into_iter().collect())
    }
);
