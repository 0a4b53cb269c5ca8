import Check.Backward
import Check.Numbering

/-! The checker, and the theorem that what it accepts is true. -/

namespace Check
open Game Sokoban

inductive Evidence
  | none
  | parts (_ : Parts)
  | positions (_ : Positions) (_ : Option Backward)

/-- Whether the evidence shows that no solution from `p` beats the target. -/
def Evidence.shows (evidence : Evidence) (hints : Hints) (T : Target) (G : Game) (p : Nat) : Bool :=
  match evidence with
  | .parts P => (P.pushes hints G).any (T.isShown (0, 0) · (.finite 0))
  | .positions P .none => (G.dead hints G.sides).any fun D => P.shows hints T D.live D.sides p fun _ => false
  | .positions P (some K) => (G.dead hints G.sides).any fun D =>
    (K.test P hints T D.live D.sides p).any (P.shows hints T D.live D.sides p)
  | .none => (G.dead hints G.sides).any fun D =>
    (D.live.walledMatcher hints (fun _ => 1) (D.live.frozen G.boxes)).any fun W =>
      T.isShown (0, 0) (W.least hints p G.boxes) (.finite 0)

def isProven (hints : Hints) (N : Numbering) (evidence : Evidence) (level : Level) (T : Target) : Bool :=
  N.isRight level && N.isRightStart level.start &&
    if N.isHopeless level then evidence matches .none else evidence.shows hints T N.game (N.number level.start.player)

theorem isProven_sound {hints : Hints} {N : Numbering} {evidence : Evidence} {level : Level} {T : Target}
    {moves : List Direction} {pushes : Nat} (h : isProven hints N evidence level T) (solves : level.Solves moves pushes) :
    T.isMet (0, 0) pushes moves.length := by
  simp only [isProven, Bool.and_eq_true] at h
  obtain ⟨⟨right, start⟩, h⟩ := h
  obtain ⟨hopeful, steps, q, E, play, solved, rfl⟩ := N.solves_sound right start solves
  simp only [Numbering.isRightStart, Bool.and_eq_true, beq_iff_eq] at start
  have shown {bound} (h : T.isShown (0, 0) bound (.finite 0)) (under : bound.Under steps.length) :=
    Target.isShown_sound h under (Int.natCast_nonneg _) play.lengths.1
  rcases evidence with _ | _ | ⟨_, _ | _⟩ <;>
    simp only [hopeful, Bool.false_eq_true, ite_false, Evidence.shows, Option.any_eq_true] at h
  · have ⟨D, _, W, _, h⟩ := h
    exact shown h (by simpa using W.least_sound hints (D.play play solved) solved)
  · have ⟨_, found, h⟩ := h
    exact shown h (Parts.pushes_sound found play solved start.1.2 start.2)
  · have ⟨D, _, h⟩ := h
    exact Positions.shows_sound h (fun _ _ _ _ _ out => nomatch out) (D.play play solved) solved
  · have ⟨D, _, _, found, h⟩ := h
    exact Positions.shows_sound h (Backward.test_sound found) (D.play play solved) solved

/-- The pushes of a solution, if it is one. -/
def replay (level : Level) (solution : List Direction) : Option Nat :=
  ((level.play level.start solution).filter (·.boxes.all level.isGoal)).map (·.pushes)

theorem replay_sound {level : Level} {solution : List Direction} {pushes : Nat} (h : replay level solution = some pushes) :
    level.Solves solution pushes := by
  simp only [replay, Option.map_eq_some_iff, Option.filter_eq_some_iff] at h
  have ⟨last, ⟨play, done⟩, count⟩ := h
  exact ⟨last, play, done, count⟩

def check (hints : Hints) (N : Numbering) (evidence : Evidence) (level : Level) (objective : Objective) : Claim → Bool
  | .unsolvable => isProven hints N evidence level ⟨objective, none⟩
  | .unknown bound => isProven hints N evidence level ⟨objective, some (bound, 0)⟩
  | .solved bound solution => (replay level solution).isSome && isProven hints N evidence level ⟨objective, some (bound, 0)⟩
  | .optimal solution => (replay level solution).any fun pushes =>
    isProven hints N evidence level ⟨objective, some (objective.cost pushes solution.length)⟩

/-- If the checker accepts a claim, the claim is true, whatever hints, numbering and evidence it was given. -/
theorem check_sound (hints : Hints) (N : Numbering) (evidence : Evidence) (level : Level) (objective : Objective)
    (claim : Claim) (accepts : check hints N evidence level objective claim = true) : claim.Holds level objective := by
  have atLeast {cost} (h : isProven hints N evidence level ⟨objective, some cost⟩) (moves pushes)
      (solves : level.Solves moves pushes) : NoWorse cost (objective.cost pushes moves.length) := by
    simpa [Target.isMet, Target.plus] using isProven_sound h solves
  cases claim <;> simp only [check, Bool.and_eq_true, Option.any_eq_true, Option.isSome_iff_exists] at accepts
  · exact fun _ _ solves => nomatch isProven_sound accepts solves
  · exact fun moves pushes solves => by have := atLeast accepts moves pushes solves; grind [NoWorse]
  · have ⟨⟨pushes, found⟩, h⟩ := accepts
    exact ⟨⟨pushes, replay_sound found⟩, fun moves pushes solves => by
      have := atLeast h moves pushes solves; grind [NoWorse]⟩
  · have ⟨pushes, found, h⟩ := accepts
    exact ⟨pushes, replay_sound found, atLeast h⟩

end Check
