import Check.Slots

/-! The matching bound, from its dual. Each goal has a toll, and each box counts its least distance plus toll. No two
boxes end on one goal, so no toll is paid twice. -/

namespace Check
open Game
variable {G : Game} {w : Step → Nat} {steps : List Step} {p q m : Nat} {B E : List Nat}

structure Matcher (G : Game) (w : Step → Nat) where
  sides : Sides G.width G.floor
  /-- Each goal, with the distance to it from each slot. -/
  tables : List (Nat × Array Int)
  covers : tables.map (·.1) = G.goals
  holds : ∀ entry ∈ tables, isTable (G.edges sides (w ·)) [entry.1] entry.2

def Game.matcher (G : Game) (hints : Hints) (S : Sides G.width G.floor) (w : Step → Nat) : Option (Matcher G w) :=
  let edges := G.edges S (w ·)
  let tables := G.goals.map fun goal => (goal, hints.table G edges [(goal, 0)])
  if h : tables.all fun entry => isTable edges [entry.1] entry.2 then
    some ⟨S, tables, by simp [tables, Function.comp_def], List.all_eq_true.1 h⟩
  else none

/-- The least distance plus toll from a slot. Distances are read through `scale`. -/
@[specialize] def cheapest (scale : Int → Int) (tolls : Array Nat) (slot : Nat) : List (Nat × Array Int) → Int
  | [] => 64 * FAR
  | (goal, table) :: rest => min (scale (table.getD slot 0) + tolls.getD goal 0) (cheapest scale tolls slot rest)

theorem cheapest_le {scale : Int → Int} {tolls : Array Nat} {slot : Nat} {entry : Nat × Array Int}
    {tables : List (Nat × Array Int)} (mem : entry ∈ tables) :
    cheapest scale tolls slot tables ≤ scale (entry.2.getD slot 0) + tolls.getD entry.1 0 := by
  induction mem with
  | head => exact Int.min_le_left ..
  | tail _ _ ih => exact Int.le_trans (Int.min_le_right ..) ih

@[inline] def Matcher.rows (M : Matcher G w) (scale : Int → Int) (slots : List Nat) : List (List Int) :=
  slots.map fun slot => M.tables.map fun entry => scale (entry.2.getD slot 0)

@[inline] def Matcher.dual (M : Matcher G w) (hints : Hints) (scale : Int → Int) (p : Nat) (B : List Nat) : Int :=
  let slots := B.map (M.sides.slot · p)
  let tolls := hints.tolls G.goals (M.rows scale slots)
  total slots (cheapest scale tolls · M.tables) - total G.goals (tolls.getD · 0)

theorem Matcher.descend (M : Matcher G w) (tolls : Array Nat) {scale : Int → Int} {v : Step → Nat}
    (h : G.Play p B steps m q E)
    (falls : ∀ s (source sink : Int), source ≤ w s + sink → (source = FAR → sink = FAR) →
      scale source ≤ v s + scale sink) :
    total B (fun b => cheapest scale tolls (M.sides.slot b p) M.tables) ≤
      total steps (v ·) + total E fun b => cheapest scale tolls (M.sides.slot b q) M.tables :=
  h.telescope (w := (v ·)) (M.sides.blind.map fun _ slot => cheapest scale tolls slot M.tables) fun s has => by
    have holds := fun entry mem => isTable_sound (M.holds entry mem)
    generalize M.tables = tables at holds
    induction tables with
    | nil => simp only [cheapest]; omega
    | cons entry rest ih =>
      have := ih fun _ mem => holds _ (.tail _ mem)
      have edge := (holds entry (.head _)).2 s has
      have := falls s _ _ edge.1 edge.2
      simp only [cheapest]; omega

theorem Matcher.dual_sound (M : Matcher G w) (hints : Hints) {scale : Int → Int} {v : Step → Nat}
    (h : G.Play p B steps m q E) (solved : G.isSolved E) (zero : scale 0 = 0)
    (falls : ∀ s (source sink : Int), source ≤ w s + sink → (source = FAR → sink = FAR) →
      scale source ≤ v s + scale sink) :
    M.dual hints scale p B ≤ total steps (v ·) := by
  simp only [dual]
  generalize hints.tolls _ _ = tolls
  have sum := M.descend tolls h falls
  have last : total E (fun b => cheapest scale tolls (M.sides.slot b q) M.tables) ≤ total E (tolls.getD · 0) :=
    total_le fun b last => by
      obtain ⟨entry, mem, rfl⟩ := List.mem_map.1 (M.covers ▸ isSolved_iff.1 solved b last)
      have := cheapest_le (scale := scale) (tolls := tolls) (slot := M.sides.slot entry.1 q) mem
      rwa [(isTable_sound (M.holds entry mem)).1 _ (.head _), zero, Int.zero_add] at this
  have := total_subset (f := (tolls.getD · 0)) h.fits_end.2.2 (isSolved_iff.1 solved) (by intro; omega)
  simp only [total_map]; omega

/-- The total distance under some matching that fills every goal. -/
def Matcher.primal (M : Matcher G w) (hints : Hints) (p : Nat) (B : List Nat) : Option Int :=
  let owners := (hints.owners (M.rows id (B.map (M.sides.slot · p)))).map (B.getD · 0)
  if owners.isPerm B && owners.length == M.tables.length then
    some (total (owners.zip M.tables) fun pair => pair.2.2.getD (M.sides.slot pair.1 p) 0)
  else none

/-- No play lowers the matching by more than its weight. -/
theorem Matcher.primal_sound (M : Matcher G w) {hints : Hints} {F : List Nat} {most : Int} (h : G.Play p B steps m q E)
    (same : E.Perm F) (found : M.primal hints q F = some most) : M.dual hints id p B ≤ total steps (w ·) + most := by
  simp only [primal, Option.ite_none_right_eq_some, Bool.and_eq_true, List.isPerm_iff, beq_iff_eq, Option.some.injEq] at found
  generalize List.map _ (hints.owners _) = owners at found
  obtain ⟨⟨perm, count⟩, rfl⟩ := found
  simp only [dual, total_map]
  generalize hints.tolls _ _ = tolls
  have sum := M.descend tolls (scale := id) (v := w) h fun _ _ _ le _ => le
  have each := total_le (l := owners.zip M.tables) (g := fun pair => pair.2.2.getD (M.sides.slot pair.1 q) 0)
    (f := fun pair => cheapest id tolls (M.sides.slot pair.1 q) M.tables - tolls.getD pair.2.1 0) fun pair mem =>
      Int.sub_right_le_of_le_add (cheapest_le (scale := id) (List.of_mem_zip mem).2)
  rw [total_perm (same.trans perm.symm), ← List.map_fst_zip (Nat.le_of_eq count), total_map] at sum
  have paid := congrArg (total · (tolls.getD · 0)) (List.map_snd_zip (Nat.le_of_eq count.symm) ▸ M.covers)
  simp only [total_map, total_sub] at paid each
  omega

/-- It is infinite if some box must take a goal that it can never reach. -/
def Matcher.least (M : Matcher G w) (hints : Hints) (p : Nat) (B : List Nat) : Bound :=
  let count := M.dual hints id p B
  if count ≥ FAR && M.dual hints never p B > 0 then .infinite else .finite count

theorem Matcher.least_sound (M : Matcher G w) (hints : Hints) (h : G.Play p B steps m q E) (solved : G.isSolved E) :
    (M.least hints p B).Under (total steps (w ·)) := by
  have finite := M.dual_sound hints (scale := id) (v := w) h solved rfl (by grind)
  have possible := M.dual_sound hints (scale := never) (v := fun _ => 0) h solved rfl (by grind [never])
  simp only [Int.natCast_zero, total_zero] at possible
  grind [least, Bound.Under]

/-- A matcher in which some boxes are walls. -/
structure Walled (G : Game) (w : Step → Nat) where
  walls : List Nat
  matcher : Matcher (G.walled walls) w

def Game.walledMatcher (G : Game) (hints : Hints) (w : Step → Nat) (walls : List Nat) : Option (Walled G w) :=
  let walled := G.walled walls
  (walled.matcher hints walled.sides w).map (⟨walls, ·⟩)

def Walled.least (W : Walled G w) (hints : Hints) (p : Nat) (B : List Nat) : Bound :=
  if G.isFrozen W.walls B then W.matcher.least hints p B else .finite 0

theorem Walled.least_sound (W : Walled G w) (hints : Hints) (h : G.Play p B steps m q E) (solved : G.isSolved E) :
    (W.least hints p B).Under (total steps (w ·)) := by
  unfold least; split
  · exact W.matcher.least_sound hints (h.frozen ‹_›).1 solved
  · exact total_nonneg (by intro; omega)

end Check
