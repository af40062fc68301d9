//! Precision against recall, as an SVG picture.

use itertools::Itertools;

use super::Report;

/// The side of the square in which the curves are drawn, and the room around it.
const SIDE: f64 = 400.0;
const MARGIN: f64 = 56.0;

/// Okabe and Ito's, which stay apart for colour-blind readers.
const COLOURS: [&str; 4] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];

/// One curve for each configuration, with a point for each length of the list.
pub fn plot(report: &Report) -> String {
    let rates = report.values().flat_map(|results| results.all.precision.values().chain(results.all.recall.values()));
    let step = (rates.copied().fold(1.0, f64::max) / 25.0).ceil() * 5.0;
    let x = |recall: f64| MARGIN + SIDE * recall / (5.0 * step);
    let y = |precision: f64| MARGIN + SIDE - SIDE * precision / (5.0 * step);
    let (size, middle, far) = (SIDE + 2.0 * MARGIN, MARGIN + SIDE / 2.0, MARGIN + SIDE);

    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" text-anchor="middle" "#)
            + r#"font-family="sans-serif" font-size="13">"#,
        r#"<title>Precision against recall</title><rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(r#"<text x="{middle}" y="{}">Recall (%)</text>"#, far + 40.0),
        format!(r#"<text transform="translate(18 {middle}) rotate(-90)">Precision (%)</text>"#),
    ];
    for tick in (0..=5).map(|tick| f64::from(tick) * step) {
        let (x, y) = (x(tick), y(tick));
        parts.push(format!(r##"<path d="M{x} {MARGIN}V{far}M{MARGIN} {y}H{far}" stroke="#ddd"/>"##));
        parts.push(format!(r#"<text x="{x}" y="{far}" dy="18">{tick}</text>"#));
        parts.push(format!(r#"<text x="{MARGIN}" y="{y}" dx="-16" dy="4">{tick}</text>"#));
    }
    for (place, ((name, results), colour)) in (0..).zip(report.iter().zip(COLOURS)) {
        let rates = results.all.precision.iter().zip(results.all.recall.values());
        let points = rates.map(|((length, &precision), &recall)| (length, x(recall), y(precision))).collect_vec();
        let line = points.iter().map(|(_, x, y)| format!("{x:.1},{y:.1}")).join(" ");
        parts.push(format!(r#"<g fill="{colour}"><polyline points="{line}" fill="none" stroke="{colour}"/>"#));
        for (length, x, y) in points {
            parts
                .push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"><title>{name}, N = {length}</title></circle>"#));
        }
        parts.push(format!(
            r#"<text x="{}" y="36">● {name}</text></g>"#,
            MARGIN + SIDE * (f64::from(place) + 0.5) / 4.0
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
