import Std.Data.HashMap
import Std.Data.TreeMap
import Check

/-! The index of a list of positions, and the search that makes such a list for a small level. -/

namespace Untrusted
open Check

abbrev Index := Std.HashMap UInt64 (List Nat)

def Index.add (index : Index) (entry : Entry) (place : Nat) : Index :=
  index.alter (digest entry.boxes) fun places => some (place :: places.getD [])

def listed (entries : Array Entry) : Listing :=
  let index : Index := entries.zipIdx.foldl (fun index (entry, place) => index.add entry place) ∅
  ⟨entries, (index.getD · [])⟩

/-- Lists every position that is not too far, cheapest first (Dijkstra 1959). -/
def searched (isTooFar : Entry → Bool) (isAsGood : Entry → Entry → Bool) (successors : Entry → List Entry)
    (start : Entry) : Listing := Id.run do
  let mut entries := #[]
  let mut index : Index := ∅
  let mut waiting : Std.TreeMap Nat (List Entry) := Std.TreeMap.empty.insert 0 [start]
  while true do
    let some (cost, cheapest) := waiting.minEntry? | break
    waiting := waiting.erase cost
    for entry in cheapest do
      unless (index.getD (digest entry.boxes) []).any (entries[·]?.any (isAsGood entry)) || isTooFar entry do
        index := index.add entry entries.size
        entries := entries.push entry
        for next in successors entry do
          waiting := waiting.alter (next.spent.1 * 2 ^ 32 + next.spent.2) fun others => some (next :: others.getD [])
  return listed entries

end Untrusted
