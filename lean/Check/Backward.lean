import Check.Gauges
import Check.Parts
import Check.Positions

/-! A* from both ends. A solution that the two lists do not join leaves the forward one, and later enters the backward one.
Each game's gauge bounds the way between, so the keys of those two positions add up to at most twice its cost. -/

namespace Check
open Game Sokoban
variable {G : Game} {T : Target} {steps : List Step} {p q m a : Nat} {B E : List Nat}

/-- Where a play has a step, it may as well start there. -/
theorem Game.Play.opening {A : List Nat} (h : G.Play p B steps m q E) (same : B.Perm A) :
    E = B ∨ ∃ s ∈ G.openSteps A, ∃ k ≤ m, G.Play s.before B steps k q E := by
  induction h with
  | done => exact .inl rfl
  | walk _ _ _ ih => exact (ih same).imp id fun ⟨s, mem, k, _, play⟩ => ⟨s, mem, k, by omega, play⟩
  | step fits legal rest =>
    exact .inr ⟨_, mem_openSteps fits legal rest.fits (fun _ => same.mem_iff.2) (same.mem_iff.1 legal.2.2.1), _,
      Nat.le_refl _, .step fits legal rest⟩

/-- Its parity is the cell's colour on a chessboard. -/
def Game.colour (G : Game) (cell : Nat) : Int := (cell / G.width + cell % G.width : Nat)

theorem Game.Play.parity (h : G.Play p B steps m q E)
    (changes : G.allSteps.all fun s => (G.colour s.box + G.colour s.target) % 2 == 1) :
    (steps.length + (total B G.colour + total E G.colour)) % 2 = 0 := by
  induction h with
  | done => simp only [List.length_nil]; omega
  | walk _ _ _ ih => exact ih
  | step fits legal _ ih =>
    have := beq_iff_eq.1 (List.all_eq_true.1 changes _ legal.1.mem)
    rw [total_move fits.2.2 legal.2.2.1] at ih
    simp only [List.length_cons]; omega

/-- Twice what was spent, plus the bound ahead, less the bound behind. -/
def Target.key (T : Target) (spent ahead behind : Nat × Nat) : Int × Int :=
  let ahead := T.objective.cost ahead.1 ahead.2
  let behind := T.objective.cost behind.1 behind.2
  (2 * spent.1 + ahead.1 - behind.1, 2 * spent.2 + ahead.2 - behind.2)

abbrev AtMost (one other : Int × Int) : Prop := one.1 < other.1 ∨ one.1 = other.1 ∧ one.2 ≤ other.2

/-- Whether half of `sum` comes to the target, once it is rounded up to a cost that a solution can have. -/
def Target.isHalfMet (T : Target) (parity : Int) (sum : Int × Int) : Bool :=
  let half := (sum.1 + 1) / 2
  let first := match T.objective with
    | .pushes | .pushesMoves => half + (half + parity) % 2
    | .moves | .movesPushes => half
  T.cost.any fun cost => AtMost (cost.1, cost.2) (first, if sum.1 = 2 * first then (sum.2 + 1) / 2 else 0)

theorem Target.isHalfMet_sound {parity : Int} {sum : Int × Int} (h : T.isHalfMet parity sum) (even : (a + parity) % 2 = 0)
    (le : AtMost sum (2 * (T.objective.cost a m).1, 2 * (T.objective.cost a m).2)) : T.isMet (0, 0) a m := by
  obtain ⟨objective, _ | cost⟩ := T
  · cases h
  · have h := of_decide_eq_true h
    refine decide_eq_true ?_
    cases objective <;> simp only [plus, Objective.cost, NoWorse, AtMost] at h le ⊢ <;> omega

/-- The gauges of a game, and of one that takes its steps back. -/
def Positions.gauges (P : Positions) (hints : Hints) (G H : Game) (S : Sides G.width G.floor) (R : Sides H.width H.floor)
    (p : Nat) (pulls : Matcher H fun _ => 1)
    (back : ∀ {p B steps m q E}, H.Play p B steps m q E → G.Play q E (steps.reverse.map Step.undo) m p B) :
    Option (Gauge G × Gauge H) := do
  let mut both := ((← G.matcher hints S fun _ => 1).gauge hints, pulls.gauge hints)
  if let some height := P.heights then
    let ahead ← G.slopeGauge hints S height ((G.lastStands.map height).min?.getD 0)
    both := (both.1.max ahead, both.2.max (← H.slopeGauge hints R (-height ·) (-height p)))
  if let some potential := P.potential then
    let (ahead, behind) ← potential.gauges G H p back
    both := (both.1.max ahead, both.2.max behind)
  return both

structure Backward where
  /-- Positions with this key or a higher one are left out. -/
  key : Option (Nat × Nat)
  listing : Listing

namespace Backward
variable {H : Game}

/-- Whether the backward list may leave a position out. -/
def isOut (K : Backward) (J : Judge H) (forward : Gauge G) (backward : Gauge H) (e : Entry) : Bool :=
  let ahead := backward.low e.player e.boxes
  J.target.isMet e.spent ahead.1 ahead.2 ||
    K.key.any (fun key => (forward.high e.player e.boxes).any fun behind =>
      AtMost (key.1, key.2) (J.target.key e.spent ahead behind)) || J.isTooFar e

/-- Whether a forward position makes no solution that beats the target with one of the backward list. -/
def isApart (K : Backward) (T : Target) (G : Game) (e : Entry) : Bool :=
  (K.listing.under e.boxes).all fun listed => !e.boxes.isPerm listed.boxes ||
    (distance (ballsFrom G.width (without G.floor listed.boxes) listed.player) e.player).all fun walk =>
      T.isMet (e.spent.1 + listed.spent.1, e.spent.2 + listed.spent.2) 0 walk

/-- Checks the backward list, and gives the test by which the forward one may then leave a position out. -/
def test (K : Backward) (P : Positions) (hints : Hints) (T : Target) (G : Game) (S : Sides G.width G.floor) (p : Nat) :
    Option (Entry → Bool) :=
  let opposite := G.opposite
  (opposite.dead hints S).bind fun D =>
  let H := D.live
  if redoes : H.allSteps.all (G.Has ·.undo) then
    (H.matcher hints S fun _ => 1).bind fun pulls =>
    (P.gauges hints G H S S p pulls fun play => play.reverse ⟨rfl, rfl⟩ fun s has =>
      of_decide_eq_true (List.all_eq_true.1 redoes s has.mem)).bind fun gauges =>
    let J : Judge H := ⟨hints, T, pulls, []⟩
    let isOut := K.isOut J gauges.1 gauges.2
    let parity := total G.boxes G.colour + total G.goals G.colour
    if G.goals.length == G.boxes.length && G.allSteps.all (opposite.Has ·.undo) &&
        G.allSteps.all (fun s => (G.colour s.box + G.colour s.target) % 2 == 1) && gauges.2.high p G.boxes == some (0, 0) &&
        (H.openSteps G.goals).all (fun s => J.covers K.listing isOut ⟨(0, 0), s.before, G.goals⟩) &&
        J.isClosed K.listing isOut then
      some fun e => !G.isSolved e.boxes && K.isApart T G e &&
        K.key.all fun key => (gauges.2.high e.player e.boxes).any fun behind =>
          let own := T.key e.spent (gauges.1.low e.player e.boxes) behind
          T.isHalfMet parity (own.1 + key.1, own.2 + key.2)
    else none
  else none

theorem joined {one other : Nat × Nat} {a b k j n least walk : Nat}
    (met : T.isMet (one.1 + other.1, one.2 + other.2) 0 least) (first : NoWorse one (T.objective.cost a k))
    (last : NoWorse (T.plus other 0 walk) (T.objective.cost b n)) (le : least ≤ walk) (shorter : n ≤ j) :
    T.isMet (0, 0) (a + b) (k + j) := by
  obtain ⟨objective, _ | cost⟩ := T <;> cases objective <;> grind [Target.isMet, Target.plus, Objective.cost, NoWorse]

theorem test_sound {K : Backward} {P : Positions} {hints : Hints} {S : Sides G.width G.floor} {isOut : Entry → Bool}
    (h : K.test P hints T G S p = some isOut) : T.Excludes G p isOut := by
  obtain ⟨D, -, h⟩ := Option.bind_eq_some_iff.1 h
  obtain ⟨redoes, h⟩ := Option.dite_none_right_eq_some.1 h
  obtain ⟨pulls, -, h⟩ := Option.bind_eq_some_iff.1 h
  obtain ⟨⟨forward, backward⟩, -, h⟩ := Option.bind_eq_some_iff.1 h
  have ⟨tests, given⟩ := Option.ite_none_right_eq_some.1 h
  rw [← Option.some.inj given]
  simp only [Bool.and_eq_true, beq_iff_eq] at tests
  obtain ⟨⟨⟨⟨⟨count, undoes⟩, changes⟩, zero⟩, starts⟩, closed⟩ := tests
  rintro u _ _ q E out @⟨C, one, other, k, j, past, future, same, spent, rfl, rfl⟩ solved
  simp only [Bool.and_eq_true, Bool.not_eq_true'] at out
  obtain ⟨⟨unsolved, apart⟩, halves⟩ := out
  have whole := past.append future
  have ends : E.Perm G.goals := perm_of_subset whole.fits_end.2.2 (isSolved_iff.1 solved) (by have := whole.lengths; omega)
  have undoes s (has : G.Has s) : G.opposite.Has s.undo := of_decide_eq_true (List.all_eq_true.1 undoes s has.mem)
  have isHome : G.opposite.isSolved G.boxes := isSolved_iff.2 fun _ mem => mem
  have home := past.reverse (H := G.opposite) ⟨rfl, rfl⟩ undoes
  obtain rfl | ⟨s, isOpen, n, shorter, back⟩ := (D.begin (future.reverse ⟨rfl, rfl⟩ undoes) home isHome).opening ends
  · have : G.isSolved u.boxes := by simpa [same.mem_iff] using solved
    simp only [unsolved, Bool.false_eq_true] at this
  obtain ⟨listed, mem, meets, walk, way, cost⟩ | ⟨v, out, @⟨A, last, middle, i, l, -, between, alike, cost, pushes, moves⟩⟩ :=
    Judge.follow closed (List.all_eq_true.1 starts s isOpen) ends back
  · have ⟨least, le, found⟩ := way.distance
    have found : distance (ballsFrom G.width (without G.floor listed.boxes) listed.player) u.player = some least := found
    have met := List.all_eq_true.1 apart listed (K.listing.under_perm same ▸ mem)
    simp only [List.isPerm_iff.2 (same.symm.trans meets), found, Bool.not_true, Bool.false_or, Option.all_some] at met
    simp only [List.length_map, List.length_reverse] at cost
    exact joined met spent cost le shorter
  simp only [List.length_map, List.length_reverse] at pushes
  have rest := between.append (D.play home isHome)
  have isFar (met : T.isMet v.spent (middle ++ one.reverse.map Step.undo).length (k + l)) :=
    Target.isMet_mono (c := one.length + other.length) (d := k + j) (Target.isMet_after met cost) (by simp; omega) (by omega)
  simp only [Backward.isOut, Bool.or_eq_true, Option.any_eq_true, decide_eq_true_eq] at out
  obtain (met | ⟨key, isKey, high, found, le⟩) | far := out
  · have low := backward.between rest alike (.refl _) zero
    exact isFar (Target.isMet_mono met low.1 low.2)
  · simp only [isKey, Option.all_some, Option.any_eq_true] at halves
    have ⟨behind, known, halves⟩ := halves
    have rises := backward.between between alike same known
    have falls := forward.between (between.reverse (H := G) ⟨rfl, rfl⟩ fun s has =>
      of_decide_eq_true (List.all_eq_true.1 redoes s has.mem)) same alike found
    refine Target.isHalfMet_sound halves (by simpa [total_perm ends] using whole.parity changes) ?_
    simp only [List.length_map, List.length_reverse] at falls
    clear halves isFar
    revert spent cost le
    unfold Target.key; cases T.objective <;> simp only [Objective.cost, NoWorse, AtMost] <;> omega
  · exact isFar (Judge.isTooFar_sound far alike rest isHome)

end Backward
end Check
