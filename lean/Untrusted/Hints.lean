import Check

/-! What the checker leaves to code that is not proven. A fault here can only make it refuse. -/

namespace Untrusted
open Check Sokoban

/-- Shortest paths (Bellman, Ford and Moore). On a cycle of negative weight it gives up. -/
def distances (slots : Nat) (edges : List Edge) (ends : List (Nat × Int)) : Array Int := Id.run do
  let into := edges.foldl (fun into edge => into.modify edge.sink (edge :: ·)) (Array.replicate slots [])
  let mut table := ends.foldl (fun table (slot, cost) => table.setIfInBounds slot cost) (Array.replicate slots FAR)
  let mut changed := ends.map (·.1)
  for _ in [0:slots] do
    if changed.isEmpty then break
    let mut next := []
    for sink in changed do
      for edge in into[sink]! do
        let through := min (table[sink]! + edge.weight) (FAR - 1)
        if through < table[edge.source]! then
          table := table.set! edge.source through
          next := edge.source :: next
    changed := next.eraseDups
  return table

/-- The Hungarian method (Kuhn 1955). Boxes join one by one, each along the cheapest chain of exchanges.
It gives each goal's toll, and its box. -/
def matching (count : Nat) (rows : List (List Int)) : Array Int × Array Nat := Id.run do
  let rows := (rows.map (·.toArray)).toArray
  let mut rowPrices := Array.replicate rows.size (0 : Int)
  let mut tolls := Array.replicate count (0 : Int)
  -- The last place holds the box that is joining. A goal with no box has `rows.size`.
  let mut owners := Array.replicate (count + 1) rows.size
  for joining in [0:min rows.size count] do
    owners := owners.set! count joining
    let mut lengths := Array.replicate count (64 * FAR)
    let mut previous := Array.replicate count count
    let mut isSettled := Array.replicate count false
    let mut last := count
    let mut length : Int := 0
    while owners[last]! < rows.size do
      let (row, base) := (rows[owners[last]!]!, length - rowPrices[owners[last]!]!)
      let mut nearest := count
      for goal in [0:count] do
        unless isSettled[goal]! do
          let through := base + row[goal]! + tolls[goal]!
          if through < lengths[goal]! then
            lengths := lengths.set! goal through
            previous := previous.set! goal last
          if nearest == count || lengths[goal]! < lengths[nearest]! ||
              lengths[goal]! == lengths[nearest]! && owners[goal]! == rows.size then
            nearest := goal
      isSettled := isSettled.set! nearest true
      (last, length) := (nearest, lengths[nearest]!)
    rowPrices := rowPrices.set! joining length
    for goal in [0:count] do
      if isSettled[goal]! then
        let gain := length - lengths[goal]!
        tolls := tolls.modify goal (· + gain)
        rowPrices := rowPrices.modify owners[goal]! (· + gain)
    while last < count do
      owners := owners.set! last owners[previous[last]!]!
      last := previous[last]!
  return (tolls, owners.pop)

def hints : Hints where
  distances := distances
  tolls goals rows := (goals.zip (matching goals.length rows).1.toList).foldl
    (fun all (goal, toll) => all.setIfInBounds goal toll.toNat) (Array.replicate (goals.foldl max 0 + 1) 0)
  owners rows := (matching rows.length rows).2.toList

/-- Cells count along the rows, after a row of wall, and with a wall at the end of each. -/
def numbering (level : Level) : Numbering :=
  let width := (level.rows.getD 0 #[]).size + 1
  let number (cell : Cell) := ((cell.1 + 1) * width + cell.2).toNat
  let cell (number : Nat) : Cell := (Int.ofNat (number / width) - 1, Int.ofNat (number % width))
  let (start, isOpen) := (level.start, (level.cellsWith "-.$*@+".toList).foldl (· ||| 2 ^ number ·) 0)
  let floor := region width isOpen (number start.player)
  let onFloor (cells : List Cell) := (cells.map number).filter floor.testBit
  let steps := (Array.range (floor.log2 + 1)).map fun box =>
    ((around width box).map fun target => Step.mk box target (2 * box - target) box).filter fun s =>
      [s.box, s.target, s.before].all floor.testBit
  let (boxes, goals) := (onFloor start.boxes, onFloor (level.cellsWith ".*+".toList))
  { number, cell, game := { width, floor, steps, boxes, goals, player := number start.player, home := none } }

end Untrusted
