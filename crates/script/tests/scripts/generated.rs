//! Random scripts. They are mostly sound, so that they get far, with a mistake now and then.

use henka_game::Dice;

/// Each line is a type's letter and the ways of writing one. `$w` is a whole number, `$n` any
/// number, `$f` a flag, `$t` text, `$c` a colour, `$p` points, `$a` an array of whole numbers,
/// `$m` a map by colour, `$x` anything, `$s` a statement and `$l` a statement in a loop. The ways
/// before `~` hold no other.
const GRAMMAR: &str = r#"
w 0 ¦ 1 ¦ 2 ¦ -3 ¦ 7 ¦ n ¦ n ¦ this.n ¦ game.moves ¦ LIMIT ¦ game.option("bonus") ¦ game.board.width
  ¦ this.deep.list[0] ¦ this.left.black ¦ game.colours.len() ~ ($w + $w) ¦ ($w - $w) ¦ ($w * $w)
  ¦ ($w % 5) ¦ ($w / $w) ¦ (-$w) ¦ ($w ** 2) ¦ ($w << 1) ¦ ($w & $w) ¦ $p.len ¦ $a.len ¦ $t.len
  ¦ $m[$c] ¦ $a[$w % 2] ¦ $a[-1] ¦ max($w, $w) ¦ abs($w) ¦ twice($w) ¦ this.bump($w) ¦ game.lot(4)
  ¦ depth($w % 40) ¦ (if $f { $w } else { $w }) ¦ ($a.get($w) ?? $w) ¦ $a.index_of($w)
  ¦ $a.index_of(|it| it > $k) ¦ $a.reduce(|sum, it| sum + it, $w) ¦ game.moves_by($c) ¦ $n.to_int()
  ¦ (switch $w { 0 => $w, 1 | -3 => 5, 2 if $f => 6, 2..9 => $w, _ => 8 }) ¦ ({ n += 1; $w })
  ¦ (switch $c { "black" => 1, "white" => $w, _ => 0 }) ¦ (list.pop() ?? 0) ¦ first_over($a, $w)
  ¦ (loop { n += 1; if n > 3 { break $w; } }) ¦ ($m.get($t) ?? 0) ¦ sign($w)
  ¦ (this.get("deep")?.list[0] ?? 1) ¦ ($m.get($t)?.abs() ?? 2) ¦ game.colours.index_of($t) ¦ game.put_in_atari.len
  ¦ ($p.first.distance_to($p) ?? 0)
k 0 ¦ 2 ¦ n ¦ LIMIT ¦ game.moves ¦ name.len ¦ list.len ~ ($k + $k) ¦ twice($k)
n 0.5 ¦ -1.25 ¦ game.komi ~ $w.to_float() ¦ ($n + $w) ¦ ($w * $n) ¦ ($n / 3.0) ¦ ($n ** 2) ¦ (2 ** $n)
  ¦ sin($n) ¦ $n.floor() ¦ (-$n) ¦ abs($n) ¦ ($n % 2)
f true ¦ false ¦ game.passed ¦ this.on ~ ($w < $w) ¦ ($w == $w) ¦ ($n >= $n) ¦ ($n == $w) ¦ ($w > $n)
  ¦ ($x == $x) ¦ ($x != ()) ¦ ($c != $c) ¦ ($t < $t) ¦ (!$f) ¦ ($f && $f) ¦ ($f || $f) ¦ ($f ^ $f)
  ¦ ($p in $p) ¦ ($w in $a) ¦ ($w !in 1..$w) ¦ ($w in 0..=3) ¦ ($t in $m) ¦ ($c in game.colours)
  ¦ $p.is_empty ¦ $p.meets($p) ¦ ($p == $p) ¦ $a.is_empty() ¦ $a.some(|it| it > $k) ¦ $w.is_odd
  ¦ $a.all(|it, i| it >= i) ¦ $p.some(|it| it.row > $k) ¦ game.chance(50) ¦ game.any_legal($p)
  ¦ $t.ends_with("k") ¦ $t.contains('a') ¦ game.colours.some(|it| it == name) ¦ game.has_seen($x)
c "black" ¦ "white" ¦ game.mover ¦ game.to_move ¦ game.opponent ~ game.opponent_of($c) ¦ ($p.colour ?? $c)
t "a" ¦ "" ¦ "a rather long sentence, as these go" ¦ name ¦ this.name ¦ game.phase ~ $c ¦ ($t + $t) ¦ ($t + $w)
  ¦ `${$w} and ${$c}` ¦ `${$x}` ¦ $t.to_upper() ¦ $p.to_string() ¦ $w.to_string() ¦ type_of($x) ¦ game.seats[0].name
p game.played ¦ game.stones ¦ game.captured ¦ spot ¦ this.spots ¦ no_points() ¦ game.board.edge ¦ game.board.corners(2)
  ~ ($p | $p) ¦ ($p & $p) ¦ ($p - $p) ¦ $p.neighbours ¦ $p.liberties ¦ $p.first ¦ $p.chain ¦ game.stones_of($c)
  ¦ $p.step("up") ¦ $p.step([$w % 2, 1]) ¦ game.board.row($w) ¦ game.lot($p) ¦ game.legal($p.first) ¦ near(game, $p)
  ¦ $p.filter(|it| it.column > $k) ¦ $p.filter(|it| { n += 1; it in spot }) ¦ ($p.chains.find(|it| it.len > $k) ?? spot)
  ¦ game.lot($p).step(game.lot(game.board.directions)) ¦ game.playable
a list ¦ list ¦ this.list ¦ this.deep.list ¦ STEPS ¦ [1, 2, 3] ~ [$w, $w] ¦ ($a + $a) ¦ $a.map(|it| it + $k)
  ¦ $a.filter(|it| { if it == 2 { return false; } it != $k }) ¦ $a.map(|it, i| it * i) ¦ $m.values()
  ¦ $p.chains.map(|it| it.len) ¦ game.shuffled($a) ¦ $a.order(|a, b| b - a + $k) ¦ $a.extract(1)
m this.left ¦ counts ¦ #{ black: 1, white: 2 } ~ game.per_colour($w) ¦ #{ white: $w, black: $w }
x () ¦ game.seats[0] ¦ 'a' ¦ (1..3) ¦ game ~ $w ¦ $w ¦ $n ¦ $f ¦ $t ¦ $p ¦ $a ¦ $m ¦ [$x, $t] ¦ $m.keys()
s this.n += 1; ¦ n += 2; ¦ this.on = !this.on; ¦ this.list.shift(); ¦ list.reverse(); ¦ this.list.clear(); ~
  n = $w; ¦ n -= $w; ¦ this.n = $w % 100; ¦ this.left[$c] -= $w; ¦ this.left[$t] = $w; ¦ this.left.remove("a");
  ¦ counts[$c] += 1; ¦ counts.black = $w; ¦ this.list.push($w); ¦ list.push($w); ¦ list[0] = $w; ¦ list += $a;
  ¦ this.deep.list[$w % 2] *= 2; ¦ this.deep.list.push($w); ¦ this.list.remove($w); ¦ this.list.insert(1, $w);
  ¦ this.list.retain(|it| it != $k); ¦ list.sort(); ¦ this.list.sort(|a, b| a - b + $k); ¦ this.list.truncate(4);
  ¦ this.spots |= $p; ¦ spot -= $p; ¦ spot = $p; ¦ name = $t; ¦ name += $x; ¦ this.name = $t; ¦ this.name.replace("a", "bb");
  ¦ this.any = $x; ¦ this.deep.list.grow($w); ¦ list.grow($w); ¦ this.bump($w); ¦ $x; ¦ let n = $w; ¦ { let list = $a; $s }
  ¦ if $f { $s $s } ¦ if $f { $s } else { $s } ¦ if $f { return; } ¦ for it in $a { n += it; $l } ¦ for i in 0..$w % 4 { $l }
  ¦ for (it, i) in $p { n += it.row + i; $l } ¦ for colour in game.colours { counts[colour] = $w; $l }
  ¦ while n < 4 { n += 1; $l } ¦ do { n += 1; $s } until n > 2; ¦ for letter in $t { n += 1; }
  ¦ switch $t { "a" | "black" => { $s }, "play" if $f => { $s }, } ¦ if $f && $f { game.refuse($t); }
  ¦ game.award($c, $n); ¦ game.komi = $w % 9; ¦ game.remove(game.lot($p)); ¦ game.remember($x); ¦ print($x);
  ¦ game.say("{who} has {count}", #{ count: $w, points: $p }); ¦ game.put($c, game.lot(game.empty));
  ¦ this.deep?.list.push($w); ¦ list = list.filter(|it| { if it > $k { return; } true });
  ¦ game.on_board(1).award($c, 1); ¦ n **= 2; ¦ this.ratio = $n; ¦ this.ratio += $w; ¦ if $w == 7 { throw $t; }
  ¦ let copy = this; this.n = copy.n + 1; ¦ let step = $p; game.board.points.filter(|it| it in step);
l ~ $s ¦ $s ¦ $s $s ¦ if $f { break; } $s ¦ if $f { continue; } $s
"#;

const HELPERS: &str = r#"
const LIMIT = 3;
const STEPS = [4, 0, 2];
fn define(rule) { rule.option("bonus", 2, "A number"); }
fn start(game) {
    this = #{ n: 0, on: false, name: "b", list: [5, 2], spots: no_points(), ratio: 1.5 };
    this.left = game.per_colour(3);
    this.deep = #{ list: [1, 1] };
}
fn twice(n) { n * 2 }
fn depth(n) { if n <= 0 { 0 } else { [n].map(|it| it)[0] - n + 1 + depth(n - 1) } }
fn near(game, points) { points.neighbours & game.stones }
fn first_over(list, least) { for it in list { if it > least { return it; } } -1 }
fn bump(by) { this.n += by % 3; this.n }
fn grow(by) { this.push(by); if this.len > 5 { this.shift(); } }
"#;

const HOOKS: [&str; 6] =
    ["after_move", "veto", "effects", "before_turn", "permit", "after_captures"];

const LOCALS: &str = r#"let n = 1; let name = "white"; let list = [3, 1]; let spot = game.played; let counts = #{ black: 0, white: 4 };"#;

/// One in so many expressions is of any type at all.
const SLIP: usize = 150;

fn write(kind: char, depth: usize, dice: &mut Dice, script: &mut String) {
    let is_slip = !"slk".contains(kind) && dice.below(SLIP) == 0;
    let heading = format!("\n{} ", if is_slip { 'x' } else { kind });
    let rule = GRAMMAR.split(&heading).nth(1).unwrap();
    let end = rule.match_indices('\n').find(|(at, _)| !rule[at + 1..].starts_with(' ')).unwrap().0;
    let (simple, nested) = rule[..end].split_once('~').unwrap();
    let is_simple = !simple.is_empty() && (depth == 0 || dice.below(4) == 0);
    let ways: Vec<&str> = if is_simple { simple } else { nested }.split('¦').collect();
    let mut letters = ways[dice.below(ways.len())].trim().chars().peekable();
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '$' && next.is_alphabetic()) {
            Some(inner) => write(inner, depth.saturating_sub(1), dice, script),
            None => script.push(letter),
        }
    }
}

pub fn script(seed: u64) -> String {
    let (mut dice, mut script) = (Dice::new(seed), HELPERS.to_owned());
    let first = dice.below(HOOKS.len());
    for hook in HOOKS.iter().cycle().skip(first).take(2) {
        script += &format!("fn {hook}(game) {{\n    {LOCALS}\n");
        for _ in 0..=dice.below(3) {
            script += "    ";
            write('s', 1 + dice.below(3), &mut dice, &mut script);
            script += "\n";
        }
        script += "    this.seen = [n, name, list, spot, counts];\n}\n";
    }
    script
}
