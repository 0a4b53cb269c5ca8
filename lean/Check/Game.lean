import Check.Sums
import Check.Walks

/-! A game on numbered cells, played forward with pushes or backward with pulls. -/

namespace Check

/-- A push or a pull: the box goes to `target`, and the player from `before` to `after`. -/
structure Step where
  (box target before after : Nat)
deriving DecidableEq

def Step.move (s : Step) (boxes : List Nat) : List Nat := boxes.map fun b => if b = s.box then s.target else b

def Step.undo (s : Step) : Step := ⟨s.target, s.box, s.after, s.before⟩

structure Game where
  (width floor : Nat)
  /-- By the box's cell. -/
  steps : Array (List Step)
  (boxes goals : List Nat)
  /-- Where the player must start, and end. -/
  (player home : Option Nat)

variable {G H : Game} {s : Step} {steps : List Step} {p q r b m k : Nat} {A B C E : List Nat}

theorem mem_move : b ∈ s.move B ↔ b = s.target ∧ s.box ∈ B ∨ b ∈ B ∧ b ≠ s.box := by
  simp only [Step.move, List.mem_map]; grind

theorem move_absent (h : s.box ∉ B) : s.move B = B := by induction B <;> grind [Step.move]

theorem move_nodup (nodup : B.Nodup) (h : s.target ∉ B) : (s.move B).Nodup := by
  rw [Step.move, List.Nodup, List.pairwise_map]
  exact nodup.imp_of_mem (by grind)

theorem total_move {f : Nat → Int} (nodup : B.Nodup) (h : s.box ∈ B) :
    total (s.move B) f = total B f - f s.box + f s.target := by
  induction B with
  | nil => cases h
  | cons b rest ih =>
    show total ((if b = s.box then s.target else b) :: s.move rest) f = _
    by_cases b = s.box
    · rw [move_absent (by grind)]; simp [*]; omega
    · simp [*, ih (by grind) (by grind)]; omega

namespace Game

def stepsOf (G : Game) (box : Nat) : List Step := G.steps.getD box []

def Has (G : Game) (s : Step) : Prop := s ∈ G.stepsOf s.box

instance : Decidable (G.Has s) := by unfold Has; infer_instance

def allSteps (G : Game) : List Step := G.steps.toList.flatten

theorem Has.mem (h : G.Has s) : s ∈ G.allSteps := by
  unfold Has stepsOf at h
  by_cases inside : s.box < G.steps.size
  · exact List.mem_flatten.2 ⟨G.steps[s.box], by simp, by simpa [inside] using h⟩
  · simp [inside] at h

def restrict (G : Game) (keeps : Step → Bool) : Game := { G with steps := G.steps.map (·.filter keeps) }

theorem restrict_has {keeps : Step → Bool} : (G.restrict keeps).Has s ↔ G.Has s ∧ keeps s := by
  by_cases inside : s.box < G.steps.size <;> simp [Has, stepsOf, restrict, inside]

def Fits (G : Game) (p : Nat) (B : List Nat) : Prop := G.floor.testBit p ∧ p ∉ B ∧ B.Nodup

instance : Decidable (G.Fits p B) := by unfold Fits; infer_instance

def Legal (G : Game) (s : Step) (B : List Nat) : Prop :=
  G.Has s ∧ Beside G.width s.before s.after ∧ s.box ∈ B ∧ s.target ∉ B

/-- From a player's cell and boxes, by these steps and so many moves in all, to a player's cell and boxes. -/
inductive Play (G : Game) : Nat → List Nat → List Step → Nat → Nat → List Nat → Prop
  | done {p : Nat} {B : List Nat} : G.Fits p B → G.Play p B [] 0 p B
  | walk {p r : Nat} {B : List Nat} {steps : List Step} {m q : Nat} {E : List Nat} :
      G.Fits p B → Beside G.width p r → G.Play r B steps m q E →
      G.Play p B steps (m + 1) q E
  | step {s : Step} {B : List Nat} {steps : List Step} {m q : Nat} {E : List Nat} :
      G.Fits s.before B → G.Legal s B → G.Play s.after (s.move B) steps m q E →
      G.Play s.before B (s :: steps) (m + 1) q E

def isSolved (G : Game) (B : List Nat) : Bool := B.all G.goals.contains

@[simp] theorem isSolved_iff : G.isSolved B ↔ ∀ b ∈ B, b ∈ G.goals := by simp [isSolved]

def region (G : Game) (p : Nat) (B : List Nat) : Nat := Check.region G.width (without G.floor B) p

theorem Play.fits (h : G.Play p B steps m q E) : G.Fits p B := by cases h <;> assumption

theorem Play.fits_end (h : G.Play p B steps m q E) : G.Fits q E := by induction h <;> assumption

theorem Play.lengths (h : G.Play p B steps m q E) : steps.length ≤ m ∧ E.length = B.length := by
  induction h <;> grind [Step.move]

theorem Play.append {more : List Step} {F : List Nat} (h : G.Play p B steps m q E)
    (rest : G.Play q E more k r F) : G.Play p B (steps ++ more) (k + m) r F := by
  induction h with
  | done => exact rest
  | walk fits beside _ ih => exact .walk fits beside (ih rest)
  | step fits legal _ ih => exact .step fits legal (ih rest)

theorem Play.after_walk (walk : Walk G.width (without G.floor B) r p k) (h : G.Play p B steps m q E) :
    G.Play r B steps (m + k) q E := by
  induction walk with
  | stay => exact h
  | step isFree beside _ ih => exact .walk (by have := h.fits; grind [Fits, without_has]) beside (ih h)

theorem Play.perm (h : G.Play p B steps m q E) (same : B.Perm A) : ∃ F, E.Perm F ∧ G.Play p A steps m q F := by
  have fits {p B A} (h : G.Fits p B) (same : B.Perm A) : G.Fits p A := ⟨h.1, mt same.mem_iff.2 h.2.1, same.nodup h.2.2⟩
  induction h generalizing A with
  | done h => exact ⟨A, same, .done (fits h same)⟩
  | walk h beside _ ih => exact (ih same).imp fun _ rest => ⟨rest.1, .walk (fits h same) beside rest.2⟩
  | step h legal _ ih =>
    exact (ih (same.map _)).imp fun _ rest =>
      ⟨rest.1, .step (fits h same) (by simpa only [Legal, same.mem_iff] using legal) rest.2⟩

/-- The steps of these boxes that none of them blocks. The player may be unable to get to them. -/
def openSteps (G : Game) (B : List Nat) : List Step :=
  B.flatMap fun box => (G.stepsOf box).filter fun s =>
    !B.contains s.target && !B.contains s.before && (s.after == s.box || !B.contains s.after)

theorem mem_openSteps (fits : G.Fits s.before B) (legal : G.Legal s B) (after : G.Fits s.after (s.move B))
    (within : ∀ b ∈ A, b ∈ B) (mem : s.box ∈ A) : s ∈ G.openSteps A :=
  List.mem_flatMap.2 ⟨s.box, mem, List.mem_filter.2 ⟨legal.1, by grind [Fits, Legal, mem_move]⟩⟩

/-- A play is a walk, and then perhaps a step and a play. -/
theorem Play.first (h : G.Play p B steps m q E) :
    E = B ∧ Walk G.width (without G.floor B) p q m ∨
    ∃ s rest k j, steps = s :: rest ∧ m = k + 1 + j ∧ s ∈ G.openSteps B ∧
      Walk G.width (without G.floor B) p s.before k ∧ G.Play s.after (s.move B) rest j q E := by
  induction h with
  | done fits => exact .inl ⟨rfl, .stay (by grind [Fits, without_has])⟩
  | walk fits beside _ ih =>
    have isFree := without_has.2 ⟨fits.1, fits.2.1⟩
    obtain ⟨same, walk⟩ | ⟨s, rest, k, j, first, _, mem, walk, play⟩ := ih
    · exact .inl ⟨same, .step isFree beside walk⟩
    · exact .inr ⟨s, rest, k + 1, j, first, by omega, mem, .step isFree beside walk, play⟩
  | step fits legal rest =>
    exact .inr ⟨_, _, 0, _, rfl, by omega, mem_openSteps fits legal rest.fits (fun _ h => h) legal.2.2.1,
      .stay (without_has.2 ⟨fits.1, fits.2.1⟩), rest⟩

/-- To some of the boxes, a step of another is a walk. -/
theorem Play.own (fits : G.Fits s.before B) (legal : G.Legal s B) (within : ∀ b ∈ A, b ∈ B) (nodup : A.Nodup)
    (h : G.Play s.after (s.move A) steps m q E) :
    G.Play s.before A (if s.box ∈ A then s :: steps else steps) (m + 1) q E := by
  split
  · exact .step (by grind [Fits]) (by grind [Legal]) h
  · exact .walk (by grind [Fits]) legal.2.1 (move_absent ‹_› ▸ h)

/-- Two groups with no box in common can each make their own steps, with all other boxes gone. -/
theorem Play.split (h : G.Play p B steps m q E) (nodup : (A ++ C).Nodup) (within : ∀ b ∈ A ++ C, b ∈ B) :
    ∃ one other F K, G.Play p A one m q F ∧ G.Play p C other m q K ∧ (F ++ K).Nodup ∧ (∀ b ∈ F ++ K, b ∈ E) ∧
      ∀ w : Step → Nat, total one (w ·) + total other (w ·) ≤ total steps (w ·) := by
  induction h generalizing A C with
  | done fits => exact ⟨[], [], A, C, .done (by grind [Fits]), .done (by grind [Fits]), nodup, within, by simp⟩
  | walk fits beside _ ih =>
    have ⟨one, other, F, K, left, right, rest⟩ := ih nodup within
    exact ⟨one, other, F, K, .walk (by grind [Fits]) beside left, .walk (by grind [Fits]) beside right, rest⟩
  | @step s B steps m q E fits legal _ ih =>
    have both : s.move (A ++ C) = s.move A ++ s.move C := List.map_append
    have ⟨one, other, F, K, left, right, apart, ends, cost⟩ := ih (A := s.move A) (C := s.move C)
      (both ▸ move_nodup nodup fun h => legal.2.2.2 (within _ h))
      (by intro b; rw [← both, mem_move, mem_move]; grind)
    refine ⟨_, _, F, K, .own fits legal (by grind) (by grind) left, .own fits legal (by grind) (by grind) right,
      apart, ends, fun w => ?_⟩
    have := cost w
    split <;> split <;> simp <;> grind

theorem Play.reverse (h : G.Play p B steps m q E) (same : H.width = G.width ∧ H.floor = G.floor)
    (undoes : ∀ s, G.Has s → H.Has s.undo) : H.Play q E (steps.reverse.map Step.undo) m p B := by
  have fits {p B} (h : G.Fits p B) : H.Fits p B := by grind [Fits]
  induction h with
  | done h => exact .done (fits h)
  | walk h beside rest ih =>
    simpa [Nat.add_comm] using ih.append (.walk (fits rest.fits) (same.1 ▸ beside.symm) (.done (fits h)))
  | @step s B _ _ _ _ h legal rest ih =>
    have back : s.undo.move (s.move B) = B := by
      simp only [Step.move, Step.undo, List.map_map]
      exact (List.map_congr_left (g := id) (by grind [Legal])).trans (List.map_id _)
    have last : H.Play s.after (s.move B) [s.undo] 1 s.before B :=
      .step (s := s.undo) (fits rest.fits)
        ⟨undoes _ legal.1, same.1 ▸ legal.2.1.symm, by grind [Legal, Step.undo, mem_move]⟩
        (by rw [back]; exact .done (fits h))
    simpa [Nat.add_comm] using ih.append last

/-- The game in which these boxes are walls. -/
def walled (G : Game) (A : List Nat) : Game :=
  { G.restrict fun s => [s.box, s.target, s.before, s.after].all (!A.contains ·) with
    floor := without G.floor A }

/-- Boxes of which none can go first never move. -/
theorem Play.walled (h : G.Play p B steps m q E) (within : ∀ b ∈ A, b ∈ B) (stuck : G.openSteps A = []) :
    (G.walled A).Play p B steps m q E ∧ ∀ b ∈ A, b ∈ E := by
  have fits {p B} (h : G.Fits p B) (within : ∀ b ∈ A, b ∈ B) : (G.walled A).Fits p B :=
    ⟨without_has.2 (by grind [Fits]), h.2⟩
  induction h with
  | done h => exact ⟨.done (fits h within), within⟩
  | walk h beside _ ih => exact ⟨.walk (fits h within) beside (ih within).1, (ih within).2⟩
  | @step s B _ _ _ _ h legal rest ih =>
    have other : s.box ∉ A := fun mem => by simpa [stuck] using mem_openSteps h legal rest.fits within mem
    have still : ∀ b ∈ A, b ∈ s.move B := by grind [mem_move]
    have := rest.fits
    exact ⟨.step (fits h within) ⟨restrict_has.2 ⟨legal.1, by grind [Fits, Legal]⟩, legal.2⟩ (ih still).1,
      (ih still).2⟩

/-- The largest group of these boxes of which none can go first. -/
def frozen (G : Game) (B : List Nat) : List Nat := shrink B.length B
where shrink : Nat → List Nat → List Nat
  | 0, B => B
  | rounds + 1, B =>
    let loose := (G.openSteps B).map (·.box)
    if loose.isEmpty then B else shrink rounds (B.filter (!loose.contains ·))

def isFrozen (G : Game) (A B : List Nat) : Bool := A.all B.contains && (G.openSteps A).isEmpty

theorem Play.frozen (h : G.Play p B steps m q E) (isFrozen : G.isFrozen A B) :
    (G.walled A).Play p B steps m q E ∧ ∀ b ∈ A, b ∈ E := by
  simp [Game.isFrozen] at isFrozen
  exact h.walled isFrozen.1 isFrozen.2

end Game
end Check
