-- The line at the bottom of the screen.
GameVar("Speech", false)

local READING_TIME = 3500

-- Shows a line, and waits while the player reads it. Only a thread can wait.
function Say(line)
  Speech = line
  Sleep(Options.slow_text and 2 * READING_TIME or READING_TIME)
  if Speech == line then Speech = false end
end

-- Shows a line, and returns at once.
function Remark(line)
  GameThread(Say, line)
end
