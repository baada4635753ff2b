-- luacheck: globals onLoad self
local game = require("tts_builder")

function onLoad()
  self.setDescription(game.item(self).id)
end
