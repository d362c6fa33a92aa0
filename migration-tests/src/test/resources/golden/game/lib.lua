return { Unit = { Speak = function() end }, Think = function() end }
