-- Java declares the variable Fleet, and scripts use it like any other.
function CountBoats()
  return Fleet.boats:size()
end
