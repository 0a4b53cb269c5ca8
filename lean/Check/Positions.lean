import Sokoban
import Check.Moves

/-! A list of positions that no cheaper solution can leave: the closed list of A*. -/

namespace Check
open Game Sokoban

/-- What every solution must be shown to cost. If there is none, there must be no solution. -/
structure Target where
  objective : Objective
  cost : Option (Nat × Nat)

def Target.plus (T : Target) (spent : Nat × Nat) (pushes moves : Nat) : Nat × Nat :=
  (spent.1 + (T.objective.cost pushes moves).1, spent.2 + (T.objective.cost pushes moves).2)

instance (one other : Nat × Nat) : Decidable (NoWorse one other) := by unfold NoWorse; infer_instance

/-- Whether so many more pushes and moves come to the target. -/
def Target.isMet (T : Target) (spent : Nat × Nat) (pushes moves : Nat) : Bool :=
  T.cost.any fun cost => NoWorse cost (T.plus spent pushes moves)

variable {G : Game} {T : Target} {steps : List Step} {spent known : Nat × Nat} {p q k m n a b c d : Nat}
  {B C E : List Nat}

theorem Target.isMet_mono (h : T.isMet spent a b) (pushes : a ≤ c) (moves : b ≤ d) : T.isMet spent c d := by
  obtain ⟨objective, _ | cost⟩ := T <;> cases objective <;> grind [isMet, plus, Objective.cost, NoWorse]

/-- A play so far has cost no less than `spent`. -/
theorem Target.isMet_after (h : T.isMet spent c d) (le : NoWorse spent (T.objective.cost a b)) :
    T.isMet (0, 0) (a + c) (b + d) := by
  obtain ⟨objective, _ | cost⟩ := T <;> cases objective <;> grind [isMet, plus, Objective.cost, NoWorse]

/-- A walk of `k` moves is followed by `c` pushes and `d` moves. -/
theorem Target.plus_le (h : NoWorse (T.plus known 0 k) (T.objective.cost a b)) (le : n ≤ k + d) :
    NoWorse (T.plus known c n) (T.objective.cost (a + c) (b + d)) := by
  obtain ⟨objective, _⟩ := T; cases objective <;> simp only [plus, Objective.cost, NoWorse] at * <;> omega

/-- The same for bounds on them. Each push is a move too. -/
def Target.isShown (T : Target) (spent : Nat × Nat) : Bound → Bound → Bool
  | .finite pushes, .finite moves => T.isMet spent pushes.toNat (max pushes moves).toNat
  | _, _ => true

theorem Target.isShown_sound {pushes moves : Bound} (h : T.isShown spent pushes moves) (one : pushes.Under a)
    (other : moves.Under b) (le : a ≤ b) : T.isMet spent a b := by
  cases pushes <;> cases moves <;> simp only [Bound.Under] at one other
  exact isMet_mono h (by omega) (by omega)

/-- A position, with what it cost to reach. -/
structure Entry where
  spent : Nat × Nat
  player : Nat
  boxes : List Nat

structure Judge (G : Game) where
  hints : Hints
  target : Target
  pushes : Matcher G fun _ => 1
  estimates : List (Estimate G)

/-- Whether a bound shows that no solution through a position beats the target. The quickest tests come first. -/
def Judge.isTooFar (J : Judge G) (e : Entry) : Bool :=
  J.target.isMet e.spent 0 0 || !G.isSolved e.boxes && e.boxes.length == G.boxes.length &&
    let estimates := J.estimates.map (·.moves e.player e.boxes)
    estimates.any (J.target.isShown e.spent (.finite 0)) ||
    let pushes := J.pushes.least J.hints e.player e.boxes
    J.target.isShown e.spent pushes (.finite 0) || estimates.any (J.target.isShown e.spent pushes) ||
    let frozen := G.frozen e.boxes
    !G.isSolved frozen && G.isFrozen frozen e.boxes

theorem Judge.isTooFar_sound {J : Judge G} {e : Entry} (h : J.isTooFar e) (same : B.Perm e.boxes)
    (play : G.Play e.player B steps m q E) (solved : G.isSolved E) : J.target.isMet e.spent steps.length m := by
  have ⟨F, ends, play⟩ := play.perm same
  have solved : G.isSolved F := by simpa [ends.mem_iff] using solved
  have pushes : (J.pushes.least J.hints e.player e.boxes).Under steps.length := by
    simpa using J.pushes.least_sound J.hints play solved
  simp only [isTooFar, Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true', beq_iff_eq, List.any_map,
    List.any_eq_true] at h
  obtain h | ⟨⟨unsolved, all⟩, ⟨estimate, -, h⟩ | (h | ⟨estimate, -, h⟩) | ⟨off, frozen⟩⟩ := h
  · exact Target.isMet_mono h (by omega) (by omega)
  · exact Target.isShown_sound h (Int.natCast_nonneg _) (estimate.sound play solved (by simp [unsolved]) all) play.lengths.1
  · exact Target.isShown_sound h pushes (Int.natCast_nonneg m) play.lengths.1
  · exact Target.isShown_sound h pushes (estimate.sound play solved (by simp [unsolved]) all) play.lengths.1
  · have := isSolved_iff.2 fun b mem => isSolved_iff.1 solved b ((play.frozen frozen).2 b mem)
    simp only [off, Bool.false_eq_true] at this

/-- Whether the player of `listed` could have walked on to make this position at no higher cost. -/
def Judge.isAsGood (J : Judge G) (e listed : Entry) : Bool :=
  listed.boxes.isPerm e.boxes &&
    (listed.player == e.player && NoWorse listed.spent e.spent ||
      (distance (ballsFrom G.width (without G.floor listed.boxes) listed.player) e.player).any fun walk =>
        NoWorse (J.target.plus listed.spent 0 walk) e.spent)

/-- The positions after each push, by a shortest walk. -/
def Judge.successors (J : Judge G) (e : Entry) : List Entry :=
  let balls := ballsFrom G.width (without G.floor e.boxes) e.player
  (G.openSteps e.boxes).filterMap fun s => (distance balls s.before).map fun walk =>
    ⟨J.target.plus e.spent 1 (walk + 1), s.after, s.move e.boxes⟩

/-- A hash that is the same in any order of the boxes. -/
def digest (boxes : List Nat) : UInt64 := boxes.foldl (fun sum box => sum + mixHash (hash box) 1) 0

structure Listing where
  entries : Array Entry
  /-- By digest: the places of entries. One that is not found here covers nothing. -/
  places : UInt64 → List Nat

/-- The entries that may have these boxes. -/
def Listing.under (L : Listing) (B : List Nat) : List Entry := (L.places (digest B)).filterMap (L.entries[·]?)

theorem Listing.under_perm (L : Listing) (same : B.Perm C) : L.under B = L.under C := by
  rw [under, under, digest, digest, same.foldl_eq' (by intros; ac_rfl)]

theorem Listing.under_mem {L : Listing} {e : Entry} (h : e ∈ L.under B) : e ∈ L.entries :=
  have ⟨_, _, found⟩ := List.mem_filterMap.1 h
  Array.mem_of_getElem? found

/-- Whether a position is listed, or may be left out. -/
def Judge.covers (J : Judge G) (L : Listing) (isOut : Entry → Bool) (e : Entry) : Bool :=
  (L.under e.boxes).any (J.isAsGood e) || isOut e

def Judge.isClosed (J : Judge G) (L : Listing) (isOut : Entry → Bool) : Bool :=
  L.entries.all fun e => (J.successors e).all (J.covers L isOut)

/-- From a listed position the player can walk to this one, and has then spent no more than `a` pushes and `m` moves. -/
def Judge.Near (J : Judge G) (L : Listing) (p : Nat) (B : List Nat) (a m : Nat) : Prop :=
  ∃ listed ∈ L.under B, B.Perm listed.boxes ∧ ∃ k, Walk G.width (without G.floor listed.boxes) listed.player p k ∧
    NoWorse (J.target.plus listed.spent 0 k) (J.target.objective.cost a m)

/-- A play of `a` pushes and `m` moves goes through `e`, and has by then spent as much as that says. -/
inductive Through (G : Game) (T : Target) (p : Nat) (B : List Nat) (a m q : Nat) (E : List Nat) (e : Entry) : Prop
  | mk {C : List Nat} {one other : List Step} {k j : Nat} (past : G.Play p B one k e.player C)
    (future : G.Play e.player C other j q E) (same : C.Perm e.boxes) (spent : NoWorse e.spent (T.objective.cost one.length k))
    (pushes : one.length + other.length = a) (moves : k + j = m)

theorem Judge.near_of_listed {J : Judge G} {L : Listing} {e : Entry} (h : (L.under e.boxes).any (J.isAsGood e))
    (fits : G.Fits e.player B) (same : B.Perm e.boxes) (spent : NoWorse e.spent (J.target.objective.cost a m)) :
    J.Near L e.player B a m := by
  simp only [isAsGood, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, Option.any_eq_true, List.isPerm_iff,
    decide_eq_true_eq, beq_iff_eq] at h
  have ⟨listed, mem, perm, near⟩ := h
  have both := same.trans perm.symm
  refine ⟨listed, L.under_perm same ▸ mem, both, ?_⟩
  obtain ⟨player, cost⟩ | ⟨walk, way, cost⟩ := near
  · refine ⟨0, player ▸ .stay (without_has.2 (player ▸ ⟨fits.1, mt both.mem_iff.2 fits.2.1⟩)), ?_⟩
    revert spent; unfold Target.plus; cases J.target.objective <;> simp only [Objective.cost, NoWorse] at * <;> omega
  · have ⟨k, le, way⟩ := Walk.of_distance way
    refine ⟨k, way, ?_⟩
    revert spent cost; unfold Target.plus; cases J.target.objective <;> simp only [Objective.cost, NoWorse] <;> omega

/-- A play from a covered position ends in the list, or goes through a position that was left out. -/
theorem Judge.follow {J : Judge G} {L : Listing} {isOut : Entry → Bool} {A : List Nat} (closed : J.isClosed L isOut)
    (start : J.covers L isOut ⟨(0, 0), p, A⟩) (same : B.Perm A) (play : G.Play p B steps m q E) :
    J.Near L q E steps.length m ∨ ∃ e, isOut e ∧ Through G J.target p B steps.length m q E e := by
  simp only [isClosed, covers, Array.all_eq_true', List.all_eq_true, Bool.or_eq_true] at closed start
  have free : NoWorse (0, 0) (J.target.objective.cost 0 0) := by simp only [NoWorse]; omega
  suffices ∀ {r C one other k j} a, G.Play r C other j q E → G.Play p B one k r C → J.Near L r C one.length k →
      one.length + other.length = a → k + j = m → J.Near L q E a m ∨ ∃ e, isOut e ∧ Through G J.target p B a m q E e by
    obtain listed | out := start
    · exact this _ play (.done play.fits) (near_of_listed (e := ⟨_, p, A⟩) listed play.fits same free) (by simp) (by simp)
    · exact .inr ⟨_, out, .done play.fits, play, same, free, by simp, by simp⟩
  clear play start same
  intro r C one other k j a future past near pushes moves
  induction future generalizing one k with
  | done => subst pushes moves; exact .inl near
  | walk fits beside rest ih =>
    have ⟨listed, mem, same, walk, way, cost⟩ := near
    have isFree := without_has.2 ⟨rest.fits.1, mt same.mem_iff.2 rest.fits.2.1⟩
    refine ih (past.append (.walk fits beside (.done rest.fits)))
      ⟨listed, mem, same, _, way.trans (.step way.last beside (.stay isFree)), ?_⟩ (by simpa) (by omega)
    simpa [Nat.add_comm] using Target.plus_le (c := 0) (d := 1) cost (Nat.le_refl _)
  | @step s C later _ _ _ fits legal rest ih =>
    have ⟨listed, mem, same, walk, way, cost⟩ := near
    have ⟨least, le, found⟩ := way.distance
    have past := past.append (.step fits legal (.done rest.fits))
    have isOpen := mem_openSteps fits legal rest.fits (fun _ => same.mem_iff.2) (same.mem_iff.1 legal.2.2.1)
    have cost : NoWorse (J.target.plus listed.spent 1 (least + 1)) (J.target.objective.cost (one ++ [s]).length (0 + 1 + k)) := by
      simpa [Nat.add_comm] using Target.plus_le (c := 1) (d := 1) cost (Nat.succ_le_succ le)
    have pushes := (show (one ++ [s]).length + later.length = one.length + (later.length + 1) by simp; omega).trans pushes
    obtain next | out := closed listed (L.under_mem mem) ⟨J.target.plus listed.spent 1 (least + 1), s.after, s.move listed.boxes⟩
      (List.mem_filterMap.2 ⟨s, isOpen, by simp [found]⟩)
    · exact ih past (near_of_listed (e := ⟨_, _, _⟩) next rest.fits (same.map _) cost) pushes (by omega)
    · exact .inr ⟨_, out, past, rest, same.map _, cost, pushes, by omega⟩

/-- No solution from `p` through a position that passes the test beats the target. -/
def Target.Excludes (T : Target) (G : Game) (p : Nat) (isOut : Entry → Bool) : Prop :=
  ∀ e a m q E, isOut e → Through G T p G.boxes a m q E e → G.isSolved E → T.isMet (0, 0) a m

structure Positions where
  potential : Option Potential
  heights : Option (Nat → Int)
  /-- It is given the test of bounds and the successors, so that it can search for the list. -/
  listing : (isTooFar : Entry → Bool) → (isAsGood : Entry → Entry → Bool) → (Entry → List Entry) → Entry → Listing

/-- `isOut` is one more reason to leave a position out. -/
def Positions.shows (P : Positions) (hints : Hints) (T : Target) (G : Game) (S : Sides G.width G.floor) (p : Nat)
    (isOut : Entry → Bool) : Bool :=
  let estimates := (P.potential.map (·.estimate G)).toList ++ (P.heights.map (G.slope hints S)).toList
  estimates.all (·.isSome) && (G.matcher hints S fun _ => 1).any fun pushes =>
    let J : Judge G := ⟨hints, T, pushes, estimates.filterMap id⟩
    let start : Entry := ⟨(0, 0), p, G.boxes⟩
    let L := P.listing J.isTooFar J.isAsGood J.successors start
    let isOut e := isOut e || J.isTooFar e
    L.entries.all (!G.isSolved ·.boxes) && J.covers L isOut start && J.isClosed L isOut

theorem Positions.shows_sound {P : Positions} {hints : Hints} {S : Sides G.width G.floor} {isOut : Entry → Bool}
    (h : P.shows hints T G S p isOut) (excludes : T.Excludes G p isOut) (play : G.Play p G.boxes steps m q E)
    (solved : G.isSolved E) : T.isMet (0, 0) steps.length m := by
  simp only [shows, Bool.and_eq_true, Option.any_eq_true, Array.all_eq_true', Bool.not_eq_true'] at h
  have ⟨_, _, _, ⟨unsolved, start⟩, closed⟩ := h
  obtain ⟨listed, mem, same, -⟩ | ⟨e, out, through⟩ := Judge.follow closed start (.refl _) play
  · have : G.isSolved listed.boxes := by simpa [same.mem_iff] using solved
    simp only [unsolved listed (Listing.under_mem mem), Bool.false_eq_true] at this
  · obtain out | far := Bool.or_eq_true_iff.1 out
    · exact excludes _ _ _ _ _ out through solved
    · have ⟨_, future, same, spent, pushes, moves⟩ := through
      exact pushes ▸ moves ▸ Target.isMet_after (Judge.isTooFar_sound far same future solved) spent

end Check
