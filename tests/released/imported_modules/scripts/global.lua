_G.seen = require("lib.n")
_G.later = function() return require("gone") end
