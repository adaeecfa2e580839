#pragma once

#include "engine/sources/proposal.h"
#include "engine/sources/sourceprofile.h"

namespace starwright {

/// The heading by which a column finds itself in its file or table.
Name headingOf(const Column &column);
/// The same Source, but nothing will be inferred about which of its values are NULL.
Source withNullsSettled(Source source);

/// A Source that was found in a file or database, as it has been edited so far.
struct PlannedSource
{
    /// What was done to a column by hand. It outlasts the Source being read again under other settings.
    struct OwnColumn
    {
        std::optional<Name> name;
        std::optional<Type> type;
        QString format;
        bool isRemoved = false;
    };

    QString path;
    Connection connection;
    ProposedSource proposed;
    bool isTicked = true;
    /// The sheet that it was found as, whichever it reads now.
    QString foundSheet;
    /// Whether its columns have yet to be inferred from all rows.
    bool isUnread = false;
    /// Why they could not be, or why its rows cannot be read with the columns that it has now.
    std::optional<Problem> failure;
    /// Of the Source as it is now.
    std::optional<SourceProfile> profile;
    /// The settings that were given and not inferred, once they differ from those proposed.
    std::optional<Source> given;
    bool hasOwnNullValues = false;
    bool hasOwnSkipRows = false;
    QHash<Name, OwnColumn> ownColumns;

    /// What to infer from: only the settings that were given, and no columns.
    Source toInfer() const;
    /// Takes what was inferred, but keeps what was set by hand.
    void takeInferred(ProposedSource inferred);
    /// These take what a form made of `proposed.source`.
    void takeSettings(const Source &edited);
    void takeColumns(const Columns &edited);
    void answer(const Question::Answer &chosen);

    bool hasAnswered(const Question::Answer &chosen) const;
    bool hasOpenQuestions() const;
    bool hasOwnTypes() const;
};

} // namespace starwright
