import Check.Game

/-! Tables for a lone box. A *slot* is its cell, with the part of the floor that the player is in. -/

namespace Check
open Game
variable {G : Game} {s : Step} {steps : List Step} {width floor p q b m k : Nat} {B E : List Nat}

/-- A step between two slots. -/
structure Edge where
  (source sink : Nat)
  weight : Int

/-- The distance that stands for "never". -/
def FAR : Int := 1 <<< 24

/-- The work that is left to untrusted code. The theorems hold whatever it gives. -/
structure Hints where
  /-- By slot: the least weight of a way to one of the ends, each of which has a cost. -/
  distances : (slots : Nat) → List Edge → (ends : List (Nat × Int)) → Array Int
  /-- By cell: the dual of the cheapest matching, given each box's distance to each goal. -/
  tolls : (goals : List Nat) → List (List Int) → Array Nat
  /-- That matching itself: for each goal, the place of its box. -/
  owners : List (List Int) → List Nat

/-- A value for a box and the player, which no walk changes. -/
def Blind {α : Type} (width floor : Nat) (f : Nat → Nat → α) : Prop :=
  ∀ b p q, Beside width p q → floor.testBit p → floor.testBit q → p ≠ b → q ≠ b → f b p = f b q

theorem Blind.map {α β : Type} {f : Nat → Nat → α} (h : Blind width floor f) (g : Nat → α → β) :
    Blind width floor fun b p => g b (f b p) := by grind [Blind]

theorem Blind.walk {α : Type} {f : Nat → Nat → α} (blind : Blind width floor f)
    (h : Walk width (without floor B) p q k) (mem : b ∈ B) : f b p = f b q := by
  induction h with
  | stay => rfl
  | step isFree beside rest ih =>
    have := without_has.1 isFree; have := without_has.1 rest.first
    rw [← ih]; apply blind <;> grind

/-- If no step lowers a box's value by more than its weight, no play lowers their sum by more than its own. -/
theorem Game.Play.telescope {f : Nat → Nat → Int} {w : Step → Int} (h : G.Play p B steps m q E)
    (blind : Blind G.width G.floor f) (falls : ∀ s, G.Has s → f s.box s.before ≤ w s + f s.target s.after) :
    total B (f · p) ≤ total steps w + total E (f · q) := by
  induction h with
  | done => simp
  | @walk p r B _ _ _ _ fits beside rest ih =>
    have := rest.fits
    rwa [total_congr (g := (f · r)) fun b _ => by apply blind <;> grind [Fits]]
  | @step s B _ _ _ _ fits legal rest ih =>
    have after := rest.fits
    let g b := if b = s.target then f b s.after else f b s.before
    have old : total B (f · s.before) = total B g := total_congr (by grind [Legal])
    have new : total (s.move B) g = total (s.move B) (f · s.after) := total_congr fun b mem => by
      simp only [g]; split
      · rfl
      · apply blind <;> grind [Fits, Legal, mem_move]
    have := total_move (f := g) fits.2.2 legal.2.2.1
    have := falls s legal.1
    have : s.box ≠ s.target := by grind [Legal]
    simp only [total_cons]; grind

/-- The regions of these cells, each once. -/
def regions (width free : Nat) : List Nat → List Nat
  | [] => []
  | seed :: seeds =>
    let others := regions width free seeds
    if !free.testBit seed || others.any (·.testBit seed) then others else region width free seed :: others

structure Sides (width floor : Nat) where
  /-- By cell: the parts into which a box there cuts the floor. -/
  parts : Array (List Nat)
  are : parts = (Array.range (floor.log2 + 1)).map fun b =>
    if floor.testBit b then regions width (without floor [b]) (around width b) else []

def Game.sides (G : Game) : Sides G.width G.floor := ⟨_, rfl⟩

def Sides.slot (S : Sides width floor) (box player : Nat) : Nat :=
  5 * box + min 4 ((S.parts.getD box []).findIdx (·.testBit player))

def slotsOf (box : Nat) : List Nat := (List.range 5).map (5 * box + ·)

theorem Sides.slot_mem (S : Sides width floor) : S.slot b p ∈ slotsOf b :=
  List.mem_map.2 ⟨_, List.mem_range.2 (by omega), rfl⟩

theorem Sides.blind (S : Sides width floor) : Blind width floor S.slot := by
  intro b p q beside onP onQ notP notQ
  have same (seeds : List Nat) : (regions width (without floor [b]) seeds).findIdx (·.testBit p) =
      (regions width (without floor [b]) seeds).findIdx (·.testBit q) := by
    induction seeds with
    | nil => rfl
    | cons seed seeds ih =>
      have : (region width (without floor [b]) seed).testBit p = (region width (without floor [b]) seed).testBit q :=
        Bool.eq_iff_iff.2 ⟨(region_closed · beside (by simp [*])), (region_closed · beside.symm (by simp [*]))⟩
      simp only [regions]; split <;> simp [List.findIdx_cons, ih, this]
  by_cases inside : b < floor.log2 + 1 <;> by_cases floor.testBit b <;> simp [slot, S.are, *]

def Game.edges (G : Game) (S : Sides G.width G.floor) (w : Step → Int) : List Edge :=
  G.allSteps.map fun s => ⟨S.slot s.box s.before, S.slot s.target s.after, w s⟩

def Hints.table (hints : Hints) (G : Game) (edges : List Edge) (ends : List (Nat × Int)) : Array Int :=
  hints.distances (5 * G.steps.size) edges (ends.flatMap fun (cell, cost) => (slotsOf cell).map (·, cost))

/-- Whether a table has no more than the distances to these goals, and `FAR` only where there is no way. -/
def isTable (edges : List Edge) (goals : List Nat) (table : Array Int) : Bool :=
  goals.all (fun goal => (slotsOf goal).all (table.getD · 0 == 0)) && edges.all fun edge =>
    let (source, sink) := (table.getD edge.source 0, table.getD edge.sink 0)
    source ≤ edge.weight + sink && (source != FAR || sink == FAR)

theorem isTable_sound {S : Sides G.width G.floor} {w : Step → Int} {goals : List Nat} {table : Array Int}
    (h : isTable (G.edges S w) goals table) :
    (∀ goal ∈ goals, ∀ p, table.getD (S.slot goal p) 0 = 0) ∧ ∀ s, G.Has s →
      table.getD (S.slot s.box s.before) 0 ≤ w s + table.getD (S.slot s.target s.after) 0 ∧
      (table.getD (S.slot s.box s.before) 0 = FAR → table.getD (S.slot s.target s.after) 0 = FAR) := by
  simp only [isTable, Game.edges, Bool.and_eq_true, List.all_eq_true, List.forall_mem_map] at h
  exact ⟨fun goal mem p => by simpa using h.1 goal mem _ S.slot_mem, fun s has => by have := h.2 s has.mem; grind⟩

/-- 1 where there is no way, and else 0. -/
def never (distance : Int) : Int := if distance = FAR then 1 else 0

/-- The slots from which a lone box can reach no goal. -/
structure Dead (G : Game) where
  sides : Sides G.width G.floor
  table : Array Int
  holds : isTable (G.edges sides fun _ => 0) G.goals table

def Game.dead (G : Game) (hints : Hints) (S : Sides G.width G.floor) : Option (Dead G) :=
  let edges := G.edges S fun _ => 0
  let table := hints.table G edges (G.goals.map (·, 0))
  if h : isTable edges G.goals table then some ⟨S, table, h⟩ else none

def Dead.has (D : Dead G) (box player : Nat) : Bool := D.table.getD (D.sides.slot box player) 0 == FAR

theorem Dead.sound (D : Dead G) (h : G.Play p B steps m q E) (solved : G.isSolved E) (mem : b ∈ B) :
    D.has b p = false := by
  have ⟨ends, edges⟩ := isTable_sound D.holds
  let f b p := never (D.table.getD (D.sides.slot b p) 0)
  have falls := h.telescope (f := f) (w := fun _ => 0) (D.sides.blind.map fun _ slot => never (D.table.getD slot 0))
    (by intro s has; have := edges s has; grind [never])
  have last : total E (f · q) = total E fun _ => 0 := total_congr fun b mem => by
    simp only [f, ends b (isSolved_iff.1 solved b mem) q]; rfl
  have first := total_subset (l := [b]) (k := B) (f := (f · p)) (by simp) (by simpa) (by grind [never])
  simp only [last, total_zero, total_cons, total_nil] at falls first
  grind [never, Dead.has]

/-- The game without the steps that end on a dead slot. -/
def Dead.live (D : Dead G) : Game := G.restrict fun s => !D.has s.target s.after

/-- The first part of a solution has no dead step. -/
theorem Dead.begin (D : Dead G) {more : List Step} {r : Nat} {F : List Nat} (h : G.Play p B steps m q E)
    (last : G.Play q E more k r F) (solved : G.isSolved F) : D.live.Play p B steps m q E := by
  induction h with
  | done fits => exact .done fits
  | walk fits beside _ ih => exact .walk fits beside (ih last)
  | step fits legal rest ih =>
    have := D.sound (rest.append last) solved (mem_move.2 (.inl ⟨rfl, legal.2.2.1⟩))
    exact .step fits ⟨restrict_has.2 ⟨legal.1, by simp [this]⟩, legal.2⟩ (ih last)

theorem Dead.play (D : Dead G) (h : G.Play p B steps m q E) (solved : G.isSolved E) : D.live.Play p B steps m q E :=
  D.begin h (.done h.fits_end) solved

end Check
