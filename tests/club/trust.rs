//! What the server refuses, and what it keeps to itself.

use serde_json::json;

use super::server::{SERVE, Server, exchange, head};
use crate::harness::Folder;

#[test]
fn a_token_is_good_for_its_own_seat_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let (table, other) = (server.game("go size=5"), server.game("go size=5"));
    let (pass, new) = (json!({ "action": "pass" }), json!({ "new": "go" }));
    table.post("spectator", "act", pass.clone()).refused(401, "unauthorised");
    table.post("referee", "act", pass.clone()).refused(403, "forbidden");
    server.post(&table.path("act"), other.token("black"), pass).refused(401, "unauthorised");
    server.get(&table.path("view"), other.token("referee")).refused(401, "unauthorised");
    for line in ["white black pass", "black referee timeout white", "black pass\nwhite pass"] {
        table.act(line).refused(400, "bad-input");
    }
    server.post("/api/games", None, new.clone()).refused(401, "unauthorised");
    server.post("/api/games", table.token("referee"), new).refused(403, "forbidden");
    table.post("black", "seats/white", json!({})).refused(403, "forbidden");
    server
        .get(table.path("").trim_end_matches('/'), table.token("black"))
        .refused(403, "forbidden");
    server.send("POST", "/api/files/rule/x", table.token("black"), b"").refused(403, "forbidden");
    assert_eq!(table.view("referee")["events"], json!([]));
}

#[test]
fn a_replaced_player_s_token_and_connection_stop_working() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom");
    let mut watcher = table.watch("black");
    let reseated = server.table(server.organise(&table.path("seats/black"), json!({})).ok());
    reseated.play("black play E5");
    assert!(watcher.push().is_null());
    table.get("black", "view").refused(401, "unauthorised");
}

#[test]
fn the_record_and_the_replay_are_the_referee_s_until_the_game_is_over() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom");
    table.play("black play E5");
    for route in ["record", "record?format=sgf", "replay?as=black", "replay?as=referee"] {
        table.get("white", route).refused(403, "forbidden");
        table.get("spectator", route).refused(401, "unauthorised");
        assert_eq!(table.get("referee", route).status, 200);
    }
    table.play("white resign");
    let stones = |who| {
        let replay = table.get("spectator", &format!("replay?as={who}&step=1")).ok();
        replay["scene"]["boards"][0]["stones"].as_str().unwrap().replace('.', "").len()
    };
    assert_eq!(["black", "white", "referee"].map(stones), [1, 0, 1]);
}

#[test]
fn games_that_differ_in_hidden_stones_and_refused_tries_look_the_same_to_the_others() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let seen = |new: &str, tries: &[&str], last: &str| {
        let table = server.game(new);
        table.play("black play A1, white play E5, black play A2");
        let mut watchers = ["black", "spectator"].map(|who| table.watch(who));
        let mut seen = watchers.each_ref().map(|it| vec![it.frame.clone()]);
        seen.iter_mut().for_each(|it| (it[0]["now"], it[0]["number"]) = (json!(0), json!(0)));
        for point in tries {
            table.act(&format!("white play {point}")).refused(200, "illegal");
        }
        table.play(&format!("white play {last}"));
        seen.iter_mut().zip(&mut watchers).for_each(|(seen, watcher)| seen.push(watcher.push()));
        let games = server.get("/api/club", None).ok()["games"].take();
        let mut listed = games.as_array().unwrap().last().unwrap().clone();
        ["id", "created", "number"].iter().for_each(|key| listed[key] = json!(0));
        let routes =
            ["view", "log", "next?action=play"].map(|route| table.get("black", route).text);
        (seen, listed, routes)
    };
    let quiet = seen("phantom seed=1 white=J9", &[], "G7");
    assert_eq!(quiet, seen("phantom seed=2 white=H8", &["A1", "A2", "A1"], "C3"));
}

#[test]
fn the_lobby_holds_no_token() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go");
    let public =
        format!("{}{}", server.get("/api/club", None).text, table.watch("spectator").frame);
    assert!(public.contains(table.keys["id"].as_str().unwrap()));
    for token in ["black", "white", "referee"].map(|who| table.token(who).unwrap()) {
        assert!(token.len() >= 26 && !public.contains(token));
    }
}

#[test]
fn no_request_makes_the_server_read_a_path() {
    let folder = Folder::new();
    folder.write("private.rhai", "//! Hidden treasure\n");
    folder.write("private.sgf", "(;SZ[5];B[cc])");
    folder.write("private", "a b\n");
    let server = Server::start(&folder);
    let path = folder.path("private.rhai").display().to_string();
    let lines = ["private.rhai", &path, "atom+./private.rhai", "yose from=private.sgf"];
    for new in lines.into_iter().chain(["graph file=private", "jokergo programme=private.rhai"]) {
        server.organise("/api/games", json!({ "new": new })).refused(400, "bad-input");
    }
    let table = server.game("jokergo");
    table.act("caller decree private.rhai").refused(400, "bad-input");
    let script = r#"fn define(rule) { rule.builds_on("private.rhai"); }"#;
    assert!(server.upload("rule/thief", script).text.contains("opens no paths"));
    server.get("/api/rules/private.rhai", None).refused(404, "not-found");
    server.get("/web/../../../../eslint.config.js", None).refused(404, "not-found");
}

#[test]
fn no_request_makes_the_server_run_a_command_or_an_endless_search() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go");
    for bot in ["gtp:true", "GTP:true", "mcts:20001", "mcts:0", "MCTS:99999"] {
        let order = json!({ "new": "go", "seats": { "black": { "bot": bot } } });
        server.organise("/api/games", order).refused(400, "bad-input");
        server
            .organise(&table.path("seats/black"), json!({ "bot": bot }))
            .refused(400, "bad-input");
    }
}

#[test]
fn an_engine_that_the_command_line_names_can_be_seated() {
    let folder = Folder::new();
    let engine = format!("twin={} gtp", env!("CARGO_BIN_EXE_henka"));
    let server = Server::spawn(folder.command(&[&SERVE[..], &["--engine", &engine]].concat()));
    let table =
        server.order(json!({ "new": "go size=3", "seats": { "black": { "bot": "twin" } } }));
    table.watch("white").until(|frame| frame["moves"] == 1);
    assert_eq!(table.view("white")["to_act"], json!(["white"]));
}

#[test]
fn another_site_s_page_cannot_act() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.order(json!({ "new": "go", "seats": { "black": { "open": true } } }));
    let take = |headers: &str| {
        let head = head("POST", &table.path("seats/black/take"), None) + headers;
        exchange(&server.address, &head, br#"{"name": "Eve"}"#).unwrap()
    };
    take("Origin: http://other.example\r\n").refused(403, "forbidden");
    take("Origin: null\r\n").refused(403, "forbidden");
    take("Host: other.example\r\nOrigin: http://other.example\r\n").refused(403, "forbidden");
    take(&format!("Origin: http://{}\r\n", server.address)).ok();
    assert!(server.get("/", None).head.contains("frame-ancestors 'none'"));
}

#[cfg(unix)]
#[test]
fn bots_that_never_answer_hold_up_neither_their_tables_nor_others() {
    let folder = Folder::new();
    let engine = ["--engine", "mute=dd of=/dev/null status=none"];
    let server = Server::spawn(folder.command(&[&SERVE[..], &engine].concat()));
    let against = |bot| server.order(json!({ "new": "go", "seats": { "black": { "bot": bot } } }));
    let stuck = ["mute"; 8].map(against);
    against("random").watch("white").until(|frame| frame["moves"] == 1);
    stuck.iter().for_each(|table| table.play("white resign"));
}
