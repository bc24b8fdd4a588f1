// Starts the client, or says plainly why it cannot. Old browsers must be able to read this file, so
// it is ES5 and no module.

(function () {
  /**
   * @param {string} title
   * @param {string} text
   */
  function say(title, text) {
    var page = document.body.appendChild(document.createElement("main"));
    page.className = "page";
    page.appendChild(document.createElement("h1")).textContent = title;
    page.appendChild(document.createElement("p")).textContent = text;
  }

  // Every browser that has these also reads the ES2022 syntax that the client uses.
  var needs = [window.HTMLDialogElement, window.WebSocket, Object.hasOwn, Array.prototype.at];
  if (!needs.every(Boolean)) {
    return say("This browser is too old for the club",
      "It needs Safari 15.4, Chrome 93 or Firefox 98, or a later one. Update the browser, borrow " +
      "another phone, or play on a wooden board and give the organiser your result.");
  }
  var client = document.createElement("script");
  client.type = "module";
  client.src = "/web/main.js";
  client.onerror = function () {
    say("The club cannot be reached", "Check that you are on its Wi-Fi, and reload this page.");
  };
  document.head.appendChild(client);
})();
