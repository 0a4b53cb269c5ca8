//! The pruning rules, one a file. A search asks a [`Pruner`], which applies only the rules that keep
//! its objective, and counts how often each cuts.

use std::cell::{Cell, RefCell};

use super::knowledge::Knowledge;
use crate::board::{Bits, Board, CellId, Position, Pushes};
use crate::budget::Budget;
use crate::tuning::uses;
use crate::{Limit, Objective};

/// A reason not to search a position or a push. A rule fills in the tests that it has.
trait Rule<const N: usize>: Default {
    const NAME: &'static str;

    /// The objectives for which some best solution survives the rule.
    const KEEPS: &'static [Objective];

    /// Whether the checker can confirm its cuts in a list of positions.
    const IS_CHECKABLE: bool = false;

    /// Whether the box that just came to `moved` has lost the position. It must be quick.
    #[inline(always)]
    fn is_deadlock(&mut self, _: &Scope<'_, N>, _: &Position<N>, _moved: CellId) -> bool {
        false
    }

    /// The same, for a position that is about to be expanded. It may search.
    #[inline(always)]
    fn finds_deadlock(
        &mut self,
        _: &Scope<'_, N>,
        _: &Position<N>,
        _region: Bits<N>,
        _moved: CellId,
    ) -> Result<bool, Limit> {
        Ok(false)
    }

    /// Some of the legal pushes, if the others can wait.
    #[inline(always)]
    fn narrow(&mut self, _: &Scope<'_, N>, _boxes: Bits<N>, _region: Bits<N>) -> Option<Pushes<N>> {
        None
    }
}

/// What a rule works with.
#[derive(Clone, Copy)]
struct Scope<'a, const N: usize> {
    board: &'a Board<N>,
    knowledge: &'a Knowledge<N>,
    budget: &'a Budget<'a>,
}

/// Declares each rule's module, and has [`Pruner`] try the rules in this order.
macro_rules! rules {
    ($($module:ident::$rule:ident $(<$size:ident>)?,)*) => {
        $(pub(super) mod $module;)*

        #[derive(Clone, Copy)]
        pub(super) enum RuleId { $($rule,)* }

        pub(super) const RULE_NAMES: &[&str] = { const N: usize = 1; &[$(<$module::$rule $(<$size>)? as Rule<N>>::NAME,)*] };

        #[derive(Default)]
        struct Rules<const N: usize> { $($module: $module::$rule $(<$size>)?,)* }

        impl<const N: usize> Pruner<'_, N> {
            fn rules_keeping(objective: Objective) -> u32 {
                let keeps = [$(<$module::$rule $(<$size>)? as Rule<N>>::KEEPS.contains(&objective),)*];
                (0..keeps.len()).map(|id| u32::from(keeps[id] && uses(RULE_NAMES[id])) << id).sum()
            }

            /// The same, with only the rules that the checker knows.
            pub fn checkable(self) -> Self {
                let known = 0 $(| u32::from(<$module::$rule $(<$size>)? as Rule<N>>::IS_CHECKABLE) << RuleId::$rule as u32)*;
                Self { active: self.active & known, ..self }
            }

            /// Whether a quick test shows that the box that just came to `moved` has lost the position.
            #[inline]
            pub fn is_deadlock(&self, position: &Position<N>, moved: CellId) -> bool {
                let rules = &mut *self.state.rules.borrow_mut();
                $(self.cuts(RuleId::$rule, || rules.$module.is_deadlock(&self.scope, position, moved)))||*
            }

            /// The same by slower tests, for a position that has passed the quick ones.
            pub fn finds_deadlock(&self, position: &Position<N>, region: Bits<N>, moved: CellId) -> Result<bool, Limit> {
                let rules = &mut *self.state.rules.borrow_mut();
                $(if self.applies(RuleId::$rule) && rules.$module.finds_deadlock(&self.scope, position, region, moved)? {
                    self.count(RuleId::$rule);
                    return Ok(true);
                })*
                Ok(false)
            }

            /// The pushes that a search must try. Two rules that narrow them are never combined, since
            /// each might keep only what the other cuts.
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            pub fn pushes(&self, boxes: Bits<N>, region: Bits<N>) -> Pushes<N> {
                let rules = &mut *self.state.rules.borrow_mut();
                $(if self.applies(RuleId::$rule) && let Some(some) = rules.$module.narrow(&self.scope, boxes, region) {
                    self.count(RuleId::$rule);
                    return some;
                })*
                self.scope.board.pushes(boxes, region)
            }
        }
    };
}

rules! {
    freeze::Freeze,
    corral::CorralDeadlock<N>,
    pi_corral::PiCorral,
    symmetry::Symmetry,
    dominance::Dominance,
}

/// One thread's rules for one direction, with what they remember and what they have cut.
#[derive(Default)]
pub(super) struct RuleState<const N: usize> {
    rules: RefCell<Rules<N>>,
    pub cuts: [Cell<u64>; RULE_NAMES.len()],
}

/// The rules that keep one objective. It is tied to the board that its lemmas are about, so
/// whatever a search asks, only true deadlocks are learned.
#[derive(Clone, Copy)]
pub(super) struct Pruner<'a, const N: usize> {
    scope: Scope<'a, N>,
    state: &'a RuleState<N>,
    active: u32,
}

impl<'a, const N: usize> Pruner<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        objective: Objective,
        knowledge: &'a Knowledge<N>,
        state: &'a RuleState<N>,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { scope: Scope { board, knowledge, budget }, state, active: Self::rules_keeping(objective) }
    }

    #[inline(always)]
    pub fn applies(&self, rule: RuleId) -> bool {
        self.active >> rule as u32 & 1 == 1
    }

    /// Whether a rule applies and its test holds.
    #[inline(always)]
    pub fn cuts(&self, rule: RuleId, test: impl FnOnce() -> bool) -> bool {
        let cuts = self.applies(rule) && test();
        if cuts {
            self.count(rule);
        }
        cuts
    }

    #[inline(always)]
    fn count(&self, rule: RuleId) {
        self.state.cuts[rule as usize].update(|count| count + 1);
    }
}
