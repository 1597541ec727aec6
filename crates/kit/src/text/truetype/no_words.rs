//! Parley looks for the words of Chinese, Japanese, Thai and others, though lines are not broken by it here.
//! With no dictionary for them, ICU4X prints a complaint in debug builds, and real ones take megabytes.

use icu_provider::{DataError, DataMarker, DataPayload, DataProvider, DataRequest, DataResponse};
use icu_segmenter::provider::UCharDictionaryBreakData;
use zerovec::ZeroVec;

/// An empty dictionary for every script.
pub(super) struct NoWords;

impl<M: DataMarker<DataStruct = UCharDictionaryBreakData<'static>>> DataProvider<M> for NoWords {
    fn load(&self, _: DataRequest) -> Result<DataResponse<M>, DataError> {
        // A trie whose root is final: 0x8000, with the low byte first.
        let trie_data = ZeroVec::parse_bytes(&[0x00, 0x80]).expect("two bytes are one number");
        let payload = DataPayload::from_owned(UCharDictionaryBreakData { trie_data });
        Ok(DataResponse { metadata: Default::default(), payload })
    }
}
