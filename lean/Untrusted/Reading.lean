import Untrusted.Hints
import Untrusted.Listing
import Untrusted.Words

/-! A certificate's text, as the checker's arguments. `docs/certificate-format.md` gives the format. -/

namespace Untrusted
open Check Sokoban

def direction : Char → Reader Direction
  | 'u' => pure .up
  | 'r' => pure .right
  | 'd' => pure .down
  | 'l' => pure .left
  | _ => throw "a direction is one of `urdl`"

def readLevel : Reader Level := do
  let rows ← each "row" fun
    | [.text row] => pure row.toList.toArray
    | _ => throw "a row is one word"
  let (level, width) := (Level.mk rows, (rows.getD 0 #[]).size)
  demand (width * rows.size ≤ 2 ^ 15) "the proven checker takes boards of up to 32,768 cells"
  demand (rows.all fun row => row.size == width && row.all "#-.$*@+".toList.contains) "the board is no rectangle of `#-.$*@+`"
  demand ((level.cellsWith ['@', '+']).length == 1) "the board must have one player"
  return level

/-- A solution, whose capitals are its pushes. -/
def readSolution (level : Level) : Reader (List Direction × Nat) := do
  let letters ← match ← expect "solution" with
    | [] => pure []
    | [.text letters] => pure letters.toList
    | _ => throw "a solution is one word"
  let moves ← letters.mapM (direction ·.toLower)
  let last ← (letters.zip moves).foldlM (init := level.start) fun now (letter, move) => do
    let some after := level.move now move | throw "a step of the solution is illegal"
    demand (letter.isUpper == (now.pushes < after.pushes)) "a step of the solution is illegal"
    return after
  return (moves, last.pushes)

def readClaim (level : Level) : Reader (Objective × Claim) := do
  let objective : Objective ← match ← expect "objective" with
    | [.text "pushes"] | [.text "any"] => pure .pushes
    | [.text "moves"] => pure .moves
    | [.text "pushes-moves"] => pure .pushesMoves
    | [.text "moves-pushes"] => pure .movesPushes
    | _ => throw "that is no objective"
  let bound : Reader Nat := do
    let [bound] ← expect "lower-bound" | throw "the bound is one number"
    bound.count
  match ← expect "status" with
  | [.text "unsolvable"] => return (objective, .unsolvable)
  | [.text "unknown"] => return (objective, .unknown (← bound))
  | [.text "solved"] => return (objective, .solved (← bound) (← readSolution level).1)
  | [.text "optimal"] =>
    let (bound, moves, pushes) := (← bound, ← readSolution level)
    demand ((objective.cost pushes moves.length).1 == bound) "the solution does not cost the bound"
    return (objective, .optimal moves)
  | _ => throw "that is no status"

/-- The numbered game, and its number for each cell of a certificate. -/
structure Floor where
  numbering : Numbering
  cells : Array Nat

namespace Floor

def cell (floor : Floor) (word : Word) : Reader Nat := do
  return floor.cells[(← word.within 0 (floor.cells.size - 1)).toNat]!

def rising (floor : Floor) (words : List Word) : Reader (List Nat) := do
  let cells ← words.mapM floor.cell
  demand ((cells.zip cells.tail).all fun (one, next) => one < next) "cells must be in rising order"
  return cells

def position (floor : Floor) (player : Word) (boxes : List Word) : Reader (Nat × List Nat) := do
  let (player, boxes) := (← floor.cell player, ← floor.rising boxes)
  demand (!boxes.contains player && boxes.length ≤ floor.numbering.game.boxes.length) "that is no position"
  return (player, boxes)

/-- A box's cell, and where it goes. -/
def step (floor : Floor) (cell way : Word) : Reader (Nat × Nat) := do
  let (box, letters) := (← floor.cell cell, if let .text letters := way then letters.toList else [])
  let [letter] := letters | throw "a direction is one letter"
  return (box, floor.numbering.number (next (floor.numbering.cell box) (← direction letter)))

/-- A value for each cell of a certificate, by the game's numbers. -/
def spread {α : Type} (floor : Floor) (values : List α) (other : α) : Array α :=
  (floor.cells.toList.zip values).foldl (fun all (cell, value) => all.set! cell value)
    (Array.replicate (floor.cells.back! + 1) other)

def readLemma (floor : Floor) (words : List Word) : Reader Lemma := do
  let (cost :: player :: boxes) :: clauses := words.splitOn (.text "|") | throw "a lemma needs a cost and a player"
  let cost ← if cost == .text "dead" then pure .infinite else (Bound.finite <| Int.ofNat ·) <$> cost.count
  let (player, boxes) ← floor.position player boxes
  let branches (clauses : List (List Word)) := clauses.mapM fun clause => do
    let cell :: way :: numbers := clause | throw "a step needs a cell and a direction"
    let (box, target) ← floor.step cell way
    return Branch.mk box target (← numbers.mapM Word.count)
  let reason ← match clauses with
    | [[.text "matching"]] => pure .matching
    | (.text "corral" :: corral) :: clauses => pure (.corral (← floor.rising corral) (← branches clauses))
    | clauses => pure (.steps (← branches clauses))
  return { cost, player, boxes, reason }

def readPart (floor : Floor) : Reader Part := do
  let lemmas ← each "lemma" floor.readLemma
  let starts ← each "start" fun words => do
    let player :: numbers := words | throw "a start needs a cell"
    return (← floor.cell player, ← numbers.mapM Word.count)
  return ⟨lemmas, starts.toList⟩

def readParts (floor : Floor) (way : List Word) : Reader Parts := do
  demand (way == [.text "push"] || way == [.text "pull"]) "a part is `push` or `pull`"
  demand (floor.cells.size ≤ 4096) "a part needs a floor of at most 4,096 cells"
  let (isForward, game) := (way == [.text "push"], floor.numbering.game)
  let prices := Std.HashMap.ofList <| Array.toList <| ← each "price" fun words => do
    let [cell, price] := words | throw "a price is a cell and a number"
    let cell ← floor.cell cell
    demand ((if isForward then game.goals else game.boxes).contains cell) "a price is for a goal of its game"
    return (cell, ← price.within (-2 ^ 20) (2 ^ 20))
  let discounts := Std.HashMap.ofList <| Array.toList <| ← each "discount" fun words => do
    let [cell, way, discount] := words | throw "a discount is a cell, a direction and a number"
    return (← floor.step cell way, (← discount.within 0 (2 ^ 10)).toNat)
  let first ← floor.readPart
  let second ← if let some rest ← take "discounted" then do demand rest.isEmpty "a word too many"; floor.readPart
    else pure ⟨#[], []⟩
  return { isForward, price := (prices.getD · 0), discount := fun s => discounts.getD (s.box, s.target) 0, first, second }

def readPotential (floor : Floor) (words : List Word) : Reader Potential := do
  let scale :: cells := words | throw "the scale is missing"
  let (scale, cells) := (← scale.count, ← floor.rising cells)
  let rows ← floor.cells.toList.mapM fun _ => do
    let row ← (← expect "potential").mapM (·.within (-2 ^ 40) (2 ^ 40))
    demand (row.length == 1 + cells.length) "a potential has a number for the player, and one for each cell"
    return row.toArray
  let (rows, columns) := (floor.spread rows #[], floor.spread (floor.cells.toList.map (cells.idxOf · + 1)) 0)
  return { scale, cells, alone := fun p => rows[p]!.getD 0 0, pair := fun p box => rows[p]!.getD columns[box]! 0 }

def readPositions (floor : Floor) (version : Int) : Reader Evidence := do
  let boxes := floor.numbering.game.boxes.length
  if let some rest ← take "search" then
    demand (version ≥ 2 && rest.isEmpty && boxes ≤ 4 && floor.cells.size ≤ 64) "that level needs other evidence"
    return .positions ⟨none, none, searched⟩ none
  let potential ← (← take "scale").mapM floor.readPotential
  demand (version ≥ 2 || potential.isNone) "a potential needs version 2"
  let heights ← (← take "heights").mapM fun words => do
    demand (words.length == floor.cells.size) "each cell needs a height"
    return floor.spread (← words.mapM (·.within (-2 ^ 32 + 1) (2 ^ 32 - 1))) 0
  let readList := each "position" fun words => do
    let first :: second :: player :: cells := words | throw "a position needs two costs and a player"
    demand (cells.length == boxes) "a listed position must have every box"
    let (player, cells) ← floor.position player cells
    return Entry.mk (← first.count, ← second.count) player cells
  let backward ← (← take "backward").mapM fun words => do
    demand (version ≥ 2) "a backward list needs version 2"
    let key ← match words with
      | [] => pure none
      | [first, second] => pure (some (← first.count, ← second.count))
      | _ => throw "a key is two numbers"
    let entries ← readList
    demand (← expect "forward").isEmpty "a word too many"
    return Backward.mk key (listed entries)
  let entries ← readList
  if potential.isNone && heights.isNone && backward.isNone && entries.isEmpty then return .none
  return .positions ⟨potential, heights.map fun heights => (heights.getD · 0), fun _ _ _ _ => listed entries⟩ backward

end Floor

structure Certificate where
  level : Level
  objective : Objective
  claim : Claim
  numbering : Numbering
  evidence : Evidence

def readCertificate : Reader Certificate := do
  let [version] ← expect "minpush-proof" | throw "the version is one number"
  let version ← version.within 1 2
  let level ← readLevel
  let (objective, claim) ← readClaim level
  let numbering := numbering level
  let floor : Floor := ⟨numbering, (members numbering.game.floor).toArray⟩
  let evidence ← match ← take "part" with
    | some way => Evidence.parts <$> floor.readParts way
    | none => floor.readPositions version
  demand ((← expect "end").isEmpty && (← get) == (← read).size) "nothing may follow `end`"
  return { level, objective, claim, numbering, evidence }

end Untrusted
