_G.seen = require("lib.n")
