//! Has the workbook worker write the month's pack, so that none of its code or words is in the
//! first download.

use milepost_engine::Session;
use milepost_model::{binary, failure::RequestError, pack::PackRequest};
use web_sys::Blob;

use crate::{download, link::Binary, wire::Order};

/// The file's name, and the file.
pub async fn write(
    session: &Session<Blob>,
    request: PackRequest,
) -> Result<(String, Blob), RequestError> {
    let figures = session.viewer()?.pack(request, session.inventory()).await?;
    let PackRequest { query, format, .. } = &figures.request;
    let month = query.calendar().month_of(figures.overview.period.to);
    let order = Order::Pack(binary::appended(Vec::new(), &figures).into());
    let file = download::written_by(Binary::Workbook, order).await?;
    Ok((format!("milepost-pack-{month}.{}", format.extension()), file))
}
