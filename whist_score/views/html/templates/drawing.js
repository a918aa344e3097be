// Draws the pad. `now` holds the server's `pad`, the `view` of it that is foreseen, its `stage` and
// the `cursor`. A button carries the tap that it sends, or else the `move` that it makes on the page.
"use strict";
var drawing = live.ours(function () {
  var PARTS = ["bids", "tricks", "bonus"], MOST_CARDS_FOR_LARGE_KEYS = 17;
  var boxes = document.getElementById("boxes"), foot = document.getElementById("foot");
  var words = JSON.parse(boxes.getAttribute("data-words"));

  function worded(sentence, facts) {
    return sentence.replace(/\{(\w+)\}/g, function (whole, name) { return facts[name]; });
  }

  // Describes an element. Strings among its children become text, never markup.
  function make(tag, attributes, children) {
    return { tag: tag, attributes: attributes, children: (children || []).filter(Boolean) };
  }

  // Touches only what differs from the description before, which keeps the focus and saves time.
  function redraw(element, fresh) {
    var old = element.drawn || make(fresh.tag, {});
    Object.keys(old.attributes).concat(Object.keys(fresh.attributes)).forEach(function (name) {
      if (fresh.attributes[name] === old.attributes[name]) return;
      if (fresh.attributes[name]) element.setAttribute(name, fresh.attributes[name]);
      else element.removeAttribute(name);
    });
    old.children.slice(fresh.children.length).forEach(function () { element.removeChild(element.lastChild); });
    fresh.nodes = fresh.children.map(function (child, index) {
      var before = old.children[index], node = before && old.nodes[index];
      if (before && before.tag === child.tag) {
        if (child.tag) redraw(node, child);
        else if (child !== before) node.nodeValue = child;
        return node;
      }
      return put(element, child, node);
    });
    element.drawn = fresh;
  }

  function put(parent, child, replaced) {
    var node = child.tag ? document.createElement(child.tag) : document.createTextNode(child);
    if (child.tag) redraw(node, child);
    if (replaced) parent.replaceChild(node, replaced);
    else parent.appendChild(node);
    return node;
  }

  function classes(names) {
    return Object.keys(names).filter(function (name) { return names[name]; }).join(" ");
  }

  function button(spec, kind) {
    if (!spec) return make("span", {});
    return make("button", {
      "type": "button",
      "class": (kind || "") + (spec.idle ? " idle" : ""),
      "data-tap": spec.tap && JSON.stringify(spec.tap),
      "data-move": spec.move && JSON.stringify(spec.move),
      "aria-label": spec.spoken,
      "aria-pressed": spec.pressed === undefined ? "" : String(spec.pressed)
    }, [spec.label, spec.note && " ", spec.note && make("small", {}, [spec.note])]);
  }

  function roundTap(action, round) {
    return { action: action, fingerprint: round.fingerprint, round: round.number };
  }

  function boxTap(action, now) {
    var cursor = now.cursor, tap = roundTap(action, cursor.round);
    tap.part = cursor.part;
    tap.player = cursor.tile.player;
    tap.was = cursor.tile.boxes[cursor.part].was;
    if (now.stage === "correction") tap.in_draft = true;
    return tap;
  }

  function boxText(box, blank) {
    if (box.value !== null) return String(box.value);
    return box.was ? words.secretMark : blank;
  }

  function bonusText(tile) {
    var value = tile.boxes.bonus.value;
    return (value > 0 ? "+" : "") + value;
  }

  function tileNumbers(now, tile) {
    var cursor = now.cursor, blank = tile === cursor.tile ? "_" : "·";
    var rest = now.stage === "counting" && !now.pad.seat ? foresight.forced(cursor.round) : null;
    var bid = boxText(tile.boxes.bids, blank);
    if (cursor.part === "bonus") return [bonusText(tile)];
    if (cursor.part === "bids") return [bid];
    if (rest !== null && foresight.isEmpty(tile, "tricks")) {
      return [make("i", {}, [bid + "/"]), make("u", {}, [String(rest)])];
    }
    return [make("i", {}, [bid + "/"]), boxText(tile.boxes.tricks, blank)];
  }

  function isUnsaved(now, tile) {
    return taps.waiting.some(function (job) {
      return job.tap.player === tile.player && job.tap.fingerprint === now.cursor.round.fingerprint;
    });
  }

  function bySeat(tiles) {
    return tiles.slice().sort(function (one, other) { return one.seat - other.seat; });
  }

  function drawTile(now, tile) {
    var cursor = now.cursor, seat = now.pad.seat;
    var showsBonus = cursor.part === "tricks" && tile.boxes.bonus.value;
    var place = { fingerprint: cursor.round.fingerprint, part: cursor.part, player: tile.player };
    return make(seat ? "div" : "button", {
      "class": classes({ tile: true, yours: seat && seat.player === tile.player, unsaved: isUnsaved(now, tile) }),
      "data-move": !seat && JSON.stringify({ place: place }),
      "aria-current": tile === cursor.tile && "true"
    }, [
      make("bdi", {}, [tile.name]), " ",
      make("b", {}, tileNumbers(now, tile)), " ",
      make("small", {}, [showsBonus ? bonusText(tile) : tile.note]),
      tile.deals && make("span", { "class": "dealer", "role": "img", "aria-label": words.dealer }, [words.dealerMark])
    ]);
  }

  function balance(round) {
    var total = foresight.sum(round.tiles, "bids"), gap = total - round.cards;
    var isSecret = round.tiles.some(function (tile) { return tile.boxes.bids.was && tile.boxes.bids.value === null; });
    var sentence = gap > 0 ? words.over : gap < 0 ? words.under : words.even;
    if (isSecret || foresight.empty(round, "bids").length === round.tiles.length) return "";
    return worded(foresight.empty(round, "bids").length ? words.bidSoFar : sentence, { total: total, gap: Math.abs(gap) });
  }

  function detail(now) {
    var cursor = now.cursor, round = cursor.round;
    if (cursor.part === "bonus") return cursor.tile ? cursor.tile.what_for : "";
    if (cursor.part === "bids" || now.stage === "playing") return balance(round);
    return worded(words.counted, { count: foresight.sum(round.tiles, "tricks"), cards: round.cards });
  }

  // What is wanted, and a detail.
  function turn(now) {
    var cursor = now.cursor, pad = now.pad, isSettled = !taps.waiting.length;
    if (now.stage === "unknown") return [words.saving];
    if (pad.seat && (cursor.isUsual || !cursor.tile)) return [pad.seat.wanted, cursor.tile && detail(now)];
    if (pad.seat) return [words.yours[cursor.part], detail(now)];
    if (cursor.tile) {
      return [worded(words.whose[cursor.part], { name: cursor.tile.name }), (isSettled && pad.alarm) || detail(now)];
    }
    if (now.stage === "playing" && cursor.round.lacks_trump) return [words.noTrump];
    if (now.stage === "playing") return [(isSettled && pad.leads) || words.playing, detail(now)];
    return [(isSettled && cursor.isUsual && pad.alarm) || words.tapName, detail(now)];
  }

  function numberKeys(now) {
    var cursor = now.cursor, tile = cursor.tile, keys = [], value, key;
    var barred = tile && cursor.part === "bids" ? foresight.barred(cursor.round, tile) : [];
    for (value = 0; value <= cursor.round.cards; value++) {
      key = { label: String(value), idle: true, move: { nowhere: true } };
      if (tile) {
        key = { label: String(value), tap: boxTap("write", now), pressed: tile.boxes[cursor.part].value === value };
        key.tap.value = value;
      }
      if (barred.indexOf(value) >= 0) key.spoken = worded(words.barred, { bid: value });
      keys.push(button(key, key.spoken && "struck"));
    }
    return [make("div", { "class": "numbers" }, keys)];
  }

  function bonusKeys(now) {
    var named = [], steps = [];
    now.pad.bonus_keys.forEach(function (bonus) {
      var key = { label: bonus.label, note: bonus.note, idle: true, move: { nowhere: true } };
      if (now.cursor.tile) {
        key = { label: bonus.label, note: bonus.note, tap: boxTap("write", now) };
        if (bonus.name) key.tap.text = bonus.name;
        else key.tap.value = bonus.worth;
      }
      (bonus.name ? named : steps).push(button(key));
    });
    return [make("div", { "class": "steps" }, steps), make("div", { "class": "named" }, named)];
  }

  function drawRound(now) {
    var cursor = now.cursor, round = cursor.round, seat = now.pad.seat, said = turn(now);
    var players = round.tiles.length;
    var isTight = players > 6 || round.cards > MOST_CARDS_FOR_LARGE_KEYS;
    return [
      make("h1", {}, [make("span", {}, [round.facts]), round.trump && " ", round.trump && make("b", {}, [round.trump])]),
      make("div", { "class": classes({ tiles: true, two: players < 3, narrow: players > 4, tight: isTight }) },
        bySeat(round.tiles).map(function (tile) { return drawTile(now, tile); })),
      make("p", { "id": "turn", "class": seat && seat.due && cursor.isUsual && "due", "aria-live": "polite", "aria-atomic": "true" },
        [make("b", {}, [said[0]]), " ", make("span", {}, [said[1]])]),
      make("div", { "class": "keys", "role": "group", "aria-labelledby": "turn" },
        cursor.part === "bonus" ? bonusKeys(now) : numberKeys(now))
    ];
  }

  // The cursor stays with its player, unless that would put it on a number in the usual part.
  function tab(now, open, isUsual) {
    var cursor = now.cursor, tile = open.round === cursor.round && cursor.tile;
    var stays = tile && (!isUsual || now.stage === "correction" || foresight.isEmpty(tile, open.part));
    var isShown = open.part === cursor.part && open.round === cursor.round && (cursor.isPlaced || cursor.isUsual);
    var place = { fingerprint: open.round.fingerprint, part: open.part, player: stays ? tile.player : null };
    var label = open.isLate ? worded(words.lateBonus, { round: open.round.number }) : words.parts[open.part];
    return { label: label, pressed: !!isShown, move: { place: isShown && now.stage === "result" ? null : place } };
  }

  function clearing(now) {
    var cursor = now.cursor, box = cursor.tile && cursor.tile.boxes[cursor.part];
    var holdsBonus = box && cursor.part === "bonus" && (box.value || box.names);
    var holdsCount = box && cursor.part === "tricks" && box.was && now.stage !== "correction";
    return holdsBonus || holdsCount ? { label: words.clear, tap: boxTap("clear", now) } : null;
  }

  // Each part has its own place in the row, whichever of them are open.
  function tools(now) {
    var pad = now.pad, open = foresight.openParts(now.view, pad);
    var hasChoice = open.length > 1 || (open.length && open[0].isLate);
    var specs = PARTS.map(function (part) {
      var ofPart = open.filter(function (one) { return one.part === part; })[0];
      return ofPart && hasChoice && tab(now, ofPart, ofPart === open[0] && !ofPart.isLate);
    }).concat([clearing(now) || (now.stage === "correction" && pad.tools[0])]);
    var asksTrump = now.stage === "playing" && now.cursor.round.lacks_trump && pad.tools.length;
    if (asksTrump) specs = pad.tools;
    if (now.isMenu || !specs.some(Boolean)) specs = [];
    return make("div", { "class": classes({ tools: true, suits: asksTrump }) }, specs.map(function (spec) {
      return make("div", {}, [button(spec)]);
    }));
  }

  function onward(now) {
    var round = now.view.rounds[0], rest, allCounted, tap;
    if (now.pad.screen !== "round") return now.pad.onward;
    if (now.stage === "unknown") return null;
    if (now.stage !== "counting") {
      return !now.pad.seat && { label: words.count, tap: roundTap("count", round), idle: now.stage === "bidding" || round.lacks_trump };
    }
    rest = foresight.forced(round);
    allCounted = rest !== null && !foresight.empty(round, "tricks").length;
    tap = roundTap("accept", round);
    tap.was = foresight.counts(round);
    return (allCounted || !now.pad.seat) && { label: allCounted ? words.nobody : words.accept, tap: tap, idle: rest === null };
  }

  function backward(now) {
    var pad = now.pad, note = now.view.unknown ? "" : now.view.undoes;
    if (pad.seat) return make("p", { "class": "standing" }, [pad.seat.standing]);
    if (!pad.undo) return button(pad.force);
    return button({ label: pad.undo.label, note: note, tap: pad.undo.tap, idle: pad.undo.idle && !note }, "undo");
  }

  // Cancel has the middle, so a second tap on it can only open the menu.
  function bar(now) {
    var more = now.pad.screen !== "page" && { label: now.isMenu ? words.back : words.more, move: { menu: !now.isMenu } };
    return [
      now.isMenu ? button(null) : backward(now),
      button(now.pad.cancel || more),
      button(!now.isMenu && onward(now), "onward")
    ].map(function (child) { return make("div", {}, [child]); });
  }

  function notice(now) {
    var trouble = now.refusal || (taps.failures ? words.unsent : "");
    var news = !trouble && !now.isMenu && now.pad.news, prompt = now.pad.prompt || news || { text: "", buttons: [] };
    var isNews = !now.pad.prompt, isOld = isNews && taps.waiting.length;
    var sight = news && now.stage === "bidding" && now.view.rounds[0].sight;
    return [
      make("p", { "id": "refusal", "role": "alert" }, [trouble]),
      make("p", { "class": "notice" }, [sight]),
      make("div", { "class": isNews ? "news" : "prompt" }, [
        make("p", { "role": "status" }, [(news && isNews && now.said) || prompt.text])
      ].concat(isOld ? [] : prompt.buttons.map(function (spec) { return button(spec); })))
    ];
  }

  function draw(now) {
    var showsRound = !now.isMenu && now.pad.screen !== "page" && (now.pad.screen !== "result" || now.cursor.isPlaced);
    var screen = showsRound ? "pad" : now.isMenu ? "menu" : now.pad.screen;
    var look = [now.stage, "of-" + now.cursor.part, now.pad.seat ? "seat" : "keeper"].join(" ");
    if (document.body.getAttribute("data-screen") !== screen) document.body.setAttribute("data-screen", screen);
    if (document.body.className !== look) document.body.className = look;
    redraw(boxes, make("div", {}, showsRound ? drawRound(now) : []));
    redraw(foot, make("div", {}, [
      make("div", { "class": "notice-area" }, notice(now)),
      tools(now),
      make("div", { "class": "bar" }, bar(now))
    ]));
  }

  return { draw: draw, words: words, worded: worded };
})();
