import Check.Moves

/-! Consistent bounds: those that no play lowers by more than it costs. -/

namespace Check
open Game
variable {G : Game} {steps : List Step} {p q m : Nat} {A B E F : List Nat}

/-- A bound on pushes and one on moves. Untrusted code works them out, so each is known only from below and from above. -/
structure Gauge (G : Game) where
  low : Nat → List Nat → Nat × Nat
  high : Nat → List Nat → Option (Nat × Nat)
  sound : ∀ {p B steps m q E F most}, G.Play p B steps m q E → E.Perm F → high q F = some most →
    (low p B).1 ≤ steps.length + most.1 ∧ (low p B).2 ≤ m + most.2

theorem Gauge.between (g : Gauge G) {most : Nat × Nat} (play : G.Play p B steps m q E) (first : B.Perm A) (last : E.Perm F)
    (found : g.high q F = some most) : (g.low p A).1 ≤ steps.length + most.1 ∧ (g.low p A).2 ≤ m + most.2 :=
  have ⟨_, same, play⟩ := play.perm first
  g.sound play (same.symm.trans last) found

def higher (one other : Nat × Nat) : Nat × Nat := (max one.1 other.1, max one.2 other.2)

def Gauge.max (one other : Gauge G) : Gauge G where
  low p B := higher (one.low p B) (other.low p B)
  high p B := (one.high p B).bind fun most => (other.high p B).map (higher most)
  sound play same found := by
    simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at found
    obtain ⟨_, left, _, right, rfl⟩ := found
    have := one.sound play same left
    have := other.sound play same right
    simp only [higher]; omega

def Matcher.gauge (M : Matcher G fun _ => 1) (hints : Hints) : Gauge G where
  low p B := let pushes := (M.dual hints id p B).toNat; (pushes, pushes)
  high p B := (M.primal hints p B).map fun pushes => (pushes.toNat, pushes.toNat)
  sound play same found := by
    obtain ⟨_, matched, rfl⟩ := Option.map_eq_some_iff.1 found
    have falls := M.primal_sound play same matched
    have := play.lengths
    simp only [Int.natCast_one, total_one] at falls ⊢; omega

/-- The slope up to the height `top`. -/
def Game.slopeGauge (G : Game) (hints : Hints) (S : Sides G.width G.floor) (height : Nat → Int) (top : Int) :
    Option (Gauge G) :=
  if gentle : G.walks.all fun (p, q) => height q ≤ height p + 1 then
    (G.matcher hints S (rest height)).map fun M =>
      { low p B := (0, (M.dual hints id p B + top - height p).toNat)
        high p B := (M.primal hints p B).map fun rests => (0, (rests + top - height p).toNat)
        sound play same found := by
          obtain ⟨_, matched, rfl⟩ := Option.map_eq_some_iff.1 found
          have := M.primal_sound play same matched
          have := play.climb gentle
          simp only; omega }
  else none

namespace Potential

/-- The moves that it takes a value to fall to 0, if no move lowers it by more than the scale. -/
def gaugeOf (P : Potential) (positive : 0 < P.scale) (value : Nat → List Nat → Int)
    (falls : ∀ {p B steps m q E F}, G.Play p B steps m q E → E.Perm F → (∀ b ∈ B, b ∈ P.cells) → (∀ b ∈ F, b ∈ P.cells) →
      value p B ≤ P.scale * m + value q F) : Gauge G :=
  let moves p B := if B.all P.cells.contains then some (0, ((value p B + P.scale - 1) / P.scale).toNat) else none
  { low p B := (moves p B).getD (0, 0)
    high := moves
    sound {p B _ m q _ F _} play same found := by
      obtain ⟨last, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
      simp only [moves]; split
      next first =>
        have := falls play same (by simpa using first) (by simpa using last)
        have : (value p B + P.scale - 1) / P.scale ≤ (value q F + P.scale - 1 + P.scale * m) / P.scale :=
          Int.ediv_le_ediv (by omega) (by omega)
        rw [Int.add_mul_ediv_left _ _ (by omega)] at this
        simp only [Option.getD_some]; omega
      · simp }

theorem of_perm (P : Potential) (same : E.Perm F) : P.of q E = P.of q F := congrArg (P.alone q + ·) (total_perm same)

/-- Its value bounds the moves ahead. In a game that takes steps back, so does its fall from the start, at `p`. -/
def gauges (P : Potential) (G H : Game) (p : Nat)
    (back : ∀ {p B steps m q E}, H.Play p B steps m q E → G.Play q E (steps.reverse.map Step.undo) m p B) :
    Option (Gauge G × Gauge H) :=
  if h : P.isGentle G ∧ 0 < P.scale then
    let start := P.of p G.boxes
    some (P.gaugeOf h.2 P.of fun play same within _ => P.of_perm same ▸ P.descend play h.1 within,
      P.gaugeOf h.2 (start - P.of · ·) fun play same _ within => by
        have := P.descend (back play) h.1 fun b mem => within b (same.mem_iff.1 mem)
        rw [P.of_perm same] at this; omega)
  else none

end Potential
end Check
