//! What a run has learned about a level, as bytes. `docs/checkpoints.md` has the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind, Level, Objective};

const MAGIC: &str = "minpush-checkpoint ";
const VERSION: &str = "1";

/// A floor cell's place in the drawing that the level's key is made from, so that turned copies agree.
pub(crate) type Number = u32;

/// A run's best solution and its lemmas. A later run starts from any number of them; see
/// [`Solver::checkpoints`](crate::Solver::checkpoints). It checks all that it takes, so none can make it claim what is false.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    name: String,
    /// A hash of the seeds of the runs that made it.
    pub(crate) history: u64,
    pub(crate) rounds: [u64; 2],
    /// Each push, as the box's cells before it and after it.
    pub(crate) line: Vec<[Number; 2]>,
    pub(crate) partitions: Vec<StoredPartition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredPartition {
    pub is_forward: bool,
    pub is_whole: bool,
    pub bound: u32,
    pub first_units: u32,
    pub discounts: Vec<([Number; 2], u8)>,
    pub first: Option<StoredPart>,
    pub discounted: Option<StoredPart>,
    pub last: StoredPart,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredPart {
    pub prices: Vec<(Number, i32)>,
    /// For each lemma: its cost, its count of boxes, a cell of the player's region, and its boxes.
    pub lemmas: Arc<[Number]>,
}

impl Checkpoint {
    /// The name that all checkpoints of a level and an objective share: its [key](Level::key), and the objective.
    /// Those for `any` are those for `pushes`.
    pub fn name_for(level: &Level, objective: Objective) -> String {
        let objective = if objective == Objective::Any { Objective::Pushes } else { objective };
        format!("{}-{objective}", level.key(objective))
    }

    pub(crate) fn empty(level: &Level, objective: Objective) -> Self {
        Self { name: Self::name_for(level, objective), ..Self::default() }
    }

    /// As [`Self::name_for`] its level and objective.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads what [`Self::to_bytes`] gave, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are no checkpoint, are damaged, or are of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut parts = bytes
            .strip_prefix(MAGIC.as_bytes())
            .into_iter()
            .flat_map(|rest| rest.splitn(2, |&byte| byte == b'\n'));
        let (version, rest) =
            (parts.next().ok_or_else(|| Error::invalid("this is not a checkpoint"))?, parts.next());
        if version != VERSION.as_bytes() && rest.is_some() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("this minpush reads only checkpoints of version {VERSION}"),
            ));
        }
        let whole = rest
            .and_then(|rest| rest.split_first_chunk::<32>())
            .filter(|(hash, body)| Sha256::digest(body)[..] == hash[..]);
        whole
            .and_then(|(_, body)| postcard::from_bytes(body).ok())
            .ok_or_else(|| Error::invalid("the checkpoint is damaged"))
    }

    /// Its stored form, which has a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("every list has a length");
        [format!("{MAGIC}{VERSION}\n").as_bytes(), &Sha256::digest(&body), &body].concat()
    }
}
