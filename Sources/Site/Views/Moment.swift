import Commits
import Rendering

/// A date. It prints as `21 Aug 2026`.
struct Moment: TemplateContext {
    let time: Int
    let zone: Zone

    var day: Day { zone.day(of: time) }

    static let variables: Variables<Self> = [
        "text": .text { $0.day.inWords },
        "iso": .text { $0.zone.text(for: $0.time, style: .iso) },
        "day": .text { $0.day.description },
        "clock": .text { moment in
            let second = moment.zone.secondOfDay(at: moment.time)
            return Day.twoDigits(second / 3600) + ":" + Day.twoDigits(second / 60 % 60)
        },
    ]
}
