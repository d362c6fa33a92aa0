-- Puts a heart in the cave, which gives one more life.
GameVar("Found", 0)

Rules.heart = {
  touch = function(heart)
    World:remove(heart)
    Hearts = Hearts + heart.notes.lives
    Found = Found + 1
    Remark("You get a second wind.")
  end,
}

-- The cave is a kept map, so a player who adds this mod may have been there already.
local function PlaceTheHeart(map)
  if map == "cave" and Found == 0 and not World:find("heart") then
    Spawn("heart", 6, 2).notes.lives = 1
  end
end

OnMsg.NewMap = PlaceTheHeart
OnMsg.ReturnToMap = PlaceTheHeart
