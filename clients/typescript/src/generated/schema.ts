// Generated from schema/openapi.json by `make schema`. Do not edit.
export interface paths {
    "/v1/emotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The emotes that can be sent. */
        get: operations["emotes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/emotes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send an emote, in a running or finished match. */
        post: operations["sendEmote"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's own data. `cursor` and `limit` page through the matches. */
        get: operations["myData"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/updates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The events since a version. With `wait`, this is a long poll. */
        get: operations["updates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One Update at once, then one for each change. */
        get: operations["matchUpdates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/frames": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The table after each version, for a replay. */
        get: operations["frames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A seat's decisions in a finished match, each beside the best that was found. */
        get: operations["review"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/friend-code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's friend code. */
        get: operations["myFriendCode"];
        put?: never;
        /** Replace the caller's friend code. Their friends and requests stay. */
        post: operations["renewFriendCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/friends": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's friends, and the requests that they have sent and received. */
        get: operations["myFriends"];
        put?: never;
        /** Ask somebody to be a friend, or accept their request. Asking again changes nothing. */
        post: operations["addFriend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/friends/{playerId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** End a friendship with a player, decline their request, or withdraw the caller's, if there is one. */
        delete: operations["removeFriend"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/friend-requests/{requestId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw a request, if it is still open. This also works for one that was sent by code. */
        delete: operations["withdrawFriendRequest"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The games that can be played here. */
        get: operations["games"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One game. */
        get: operations["game"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Follow all of the caller's matches, invitations and friend requests. There is no cursor. */
        get: operations["myMatchUpdates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/seats/{seat}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** As the host, remove a bot, or a player, who can then come back only by invitation. */
        delete: operations["clearSeat"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** As the host, start with those who are seated. Free seats are removed, and the rest keep their order. */
        post: operations["startMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** As the host, cancel a waiting match. */
        post: operations["cancelMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/invites/{code}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Preview the match of an invite code. A wrong code counts towards the limit on guesses. */
        get: operations["invite"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Invite a player to a waiting match. It reserves no seat. */
        post: operations["invitePlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The waiting matches to which the caller is invited. Accept one with `joinMatch`. */
        get: operations["myInvitations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/decline": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Decline an invitation. */
        post: operations["declineInvitation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The public matches. */
        get: operations["matches"];
        put?: never;
        /** Create a match. By default, play starts as soon as no seat is free. */
        post: operations["createMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take the lowest free seat, by id or by invite code. Joining again gives the same seat. */
        post: operations["joinMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/invites/{code}/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take the lowest free seat, by id or by invite code. Joining again gives the same seat. */
        post: operations["joinByInvite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/quick-match": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join the waiting quick match of this kind, or open one. */
        post: operations["quickMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/bots": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fill the highest free seat with a bot, as the host or as the only waiter in a quick match. */
        post: operations["addBot"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/leave": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give up a seat before play starts. If no human is left, the match is cancelled. */
        post: operations["leaveMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/rematch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a seat in the rematch of a finished match; the first to ask opens it and invites the rest. */
        post: operations["rematch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The matches in which the caller has a seat. */
        get: operations["myMatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A match, as the caller may see it. */
        get: operations["match"];
        put?: never;
        post?: never;
        /** Delete a match whose only human player is the caller. */
        delete: operations["deleteMatch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/record": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The seed and every move of a finished match, or of a scripted match with one human at any time. */
        get: operations["record"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/share": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Share a finished match in which the caller has a seat. Asking again gives the same `shareId`. */
        put: operations["shareMatch"];
        post?: never;
        /** Revoke the caller's `shareId` for good. Other players' shares stay. */
        delete: operations["unshareMatch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign a player in by the app's own user id, and get a token for a day. Earlier tokens stay valid. */
        post: operations["operatorSignIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The players whose name begins so or, without `name`, the newest. */
        get: operations["operatorPlayers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/players/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Any player. */
        get: operations["operatorPlayer"];
        put?: never;
        post?: never;
        /** Delete a player, as `deletePlayer` does. */
        delete: operations["operatorDeletePlayer"];
        options?: never;
        head?: never;
        /** Force a name on a player, ban them, lift a ban, or reset their ratings. */
        patch: operations["operatorChangePlayer"];
        trace?: never;
    };
    "/v1/operator/players/{id}/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A player's matches, as a spectator sees them. */
        get: operations["operatorPlayerMatches"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/players/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A player's data, as `myData` gives it. Only finished matches are shown from the player's seat. */
        get: operations["operatorPlayerData"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/players/{id}/recovery-code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a recovery code for a player who has lost their tokens. It replaces the earlier one. */
        post: operations["operatorRecoveryCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The arranged matches with a tag or, without `tag`, all of them. */
        get: operations["operatorMatches"];
        put?: never;
        /** Start a match between given players. It has no host, and is shown as a spectator sees it. */
        post: operations["operatorCreateMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/matches/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Any match, as a spectator sees it. */
        get: operations["operatorMatch"];
        put?: never;
        post?: never;
        /** Remove any match. It works on a full Redis too. */
        delete: operations["operatorDeleteMatch"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/matches/{id}/updates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Any match's events with their times, as a spectator sees them. */
        get: operations["operatorUpdates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/matches/{id}/frames": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Any match's table after each version, as a spectator sees it. `seat` works once it has finished. */
        get: operations["operatorFrames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/matches/{id}/record": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Any finished match's record. */
        get: operations["operatorRecord"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/records": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The records of all finished matches. */
        get: operations["operatorRecords"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Totals, and counts for each day. */
        get: operations["operatorFigures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Players' reports. */
        get: operations["operatorReports"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operator/reports/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a report for good. */
        delete: operations["operatorDeleteReport"];
        options?: never;
        head?: never;
        /** Resolve a report, or open it again. A resolved report stays in the player's history. */
        patch: operations["operatorChangeReport"];
        trace?: never;
    };
    "/v1/players/me/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's settings. */
        get: operations["mySettings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change the caller's settings. */
        patch: operations["changeSettings"];
        trace?: never;
    };
    "/v1/players/me/opponents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The last 200 people with whom the caller has started a match. */
        get: operations["myOpponents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/blocks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Those whom the caller has blocked. */
        get: operations["myBlocks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/blocks/{playerId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Block a player: avoid them in quick matches and lobbies, and hide their invitations and emotes. */
        put: operations["blockPlayer"];
        post?: never;
        /** End the caller's block on a player, if there is one. */
        delete: operations["unblockPlayer"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a player, with a first token. */
        post: operations["createPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign in with an ID token, and get a new token for the player with that subject. */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/recovery-code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a recovery code for the caller. It replaces the earlier one. */
        post: operations["createRecoveryCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/recover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a new token for the player whose recovery code this is. */
        post: operations["recoverPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller. */
        get: operations["me"];
        put?: never;
        post?: never;
        /** Revoke every token, leave or resign every match, and erase the name from all of them. */
        delete: operations["deletePlayer"];
        options?: never;
        head?: never;
        /** Change the caller's name, for the matches joined from now on. */
        patch: operations["renamePlayer"];
        trace?: never;
    };
    "/v1/players/me/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The caller's tokens. */
        get: operations["myTokens"];
        put?: never;
        /** Make a token for another device. */
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a token, and end its streams. */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/identities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The external accounts with which the caller can sign in. */
        get: operations["myIdentities"];
        put?: never;
        /** Link an external account to the caller, so that a guest can sign in later and keep their matches. */
        post: operations["linkIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/me/identities/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Unlink an external account from the caller. Their tokens stay valid. */
        delete: operations["unlinkIdentity"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/commands": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Play a batch of commands. */
        post: operations["play"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/resign": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Leave a running game, and keep watching it. */
        post: operations["resign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/hint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What the NORMAL bot would do next. */
        get: operations["hint"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take back the caller's last change, where `canUndo` allows it. */
        post: operations["undo"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/claim": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the wait for players who have stopped moving, by resigning them. Allowed from `claimableAt`. */
        post: operations["claim"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches/{id}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether a command would be accepted now, and if not, why. It changes and reveals nothing. */
        get: operations["checkCommand"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/players/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A player's name, stats and ratings. */
        get: operations["player"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game}/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The rated players of a game, best first. */
        get: operations["leaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tell the operator about a player. The same report again changes nothing. */
        post: operations["reportPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description A bot for the highest free seat. */
        AddBotInput: {
            /** @description How well it plays. */
            level: components["schemas"]["Level"];
        };
        /** @description Whom to ask or accept. Give either `code` or `playerId`. */
        AddFriendInput: {
            /** @description Their friend code, as it was typed or pasted. */
            code?: string | null;
            /** @description The id of a past opponent, or of somebody who has asked. */
            playerId?: string | null;
        };
        /** @description The settings to change. One that is left out stays as it is. */
        ChangeSettingsInput: {
            /** @description Whether anybody may send an invitation. Otherwise only friends and opponents may. */
            openToInvitations?: boolean | null;
        };
        /** @description The match whose other players have stopped moving. */
        ClaimInput: {
            /** @description The answer's events begin above this version; by default, with this change. */
            after?: number | null;
            /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
            checkpoint?: string | null;
        };
        /** @description Whether a command would be accepted now. */
        CommandCheck: {
            /** @description True if it would be accepted. */
            legal: boolean;
            /** @description If not, the code that it would be refused with. */
            refusal: string | null;
            /** @description If not, why, in the caller's language. */
            detail: string | null;
        };
        /** @description A command: either its code, or an object, under the key of its game. */
        CommandInput: {
            /** @description The command as a code, such as `MUD 0`. */
            code?: string | null;
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauCommandInput"] | null;
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsCommandInput"] | null;
        };
        /** @description A new match. Its creator takes seat 0. */
        CreateMatchInput: {
            /** @description A title of 1 to 100 characters. */
            name?: string | null;
            /** @description Who can find it. */
            visibility?: components["schemas"]["Visibility"] | null;
            /** @description The time for each turn; null for no clock. */
            turnSeconds?: number | null;
            /**
             * @description The creator plays every seat that has no bot. It can't be public.
             * @default false
             */
            hotSeat?: boolean | null;
            /**
             * @description It starts as soon as it is full. With false, it waits for its host.
             * @default true
             */
            autoStart?: boolean | null;
            /**
             * @description It counts for ratings.
             * @default false
             */
            rated?: boolean | null;
            /** @description Players may ask for hints. By default they may, unless it is rated. */
            hints?: boolean | null;
            /** @description The game's id, such as `drecksau` or `happy-pigs`. */
            game: string;
            /** @description The game's options. */
            options?: components["schemas"]["GameOptionsInput"] | null;
            /** @description Bots for the last seats. */
            bots?: components["schemas"]["Level"][] | null;
            /** @description Who begins; by default, it follows from the seed. */
            firstSeat?: number | null;
            /** @description Fixes every shuffle. Not for a public match. */
            seed?: string | null;
            /** @description A position to start from. Not for a public match. */
            setup?: components["schemas"]["GameSetupInput"] | null;
            /** @description How many seats, within the game's range. */
            seats: number;
            /** @description Players to invite, as `invitePlayer` does. */
            invite?: string[] | null;
            /** @description In a hot-seat match: a name for each human seat. */
            names?: string[] | null;
        };
        /** @description What happened on one day. */
        DayFigures: {
            /** @description The day in UTC, such as `2027-01-31`. */
            date: string;
            /** @description How many players signed up. */
            newPlayers: number;
            /** @description How many matches started. */
            matchesStarted: number;
            /** @description How many matches finished. */
            matchesFinished: number;
            /** @description How many reports were made. */
            reports: number;
        };
        /** @description One decision, judged only by what the seat could know then. */
        Decision: {
            /** @description The version with its first command. The frame before it shows the table then. */
            version: number;
            /** @description What was played. */
            codes: string[];
            /** @description Each of `codes` in words, in the caller's language. */
            labels: string[];
            /** @description The seat's chance of winning after `codes`, from 0 to 1. */
            chance: number;
            /** @description The best that was found. It is `codes` if nothing was better. */
            best: string[];
            /** @description Each of `best` in words, in the caller's language. */
            bestLabels: string[];
            /** @description The seat's chance of winning after `best`. */
            bestChance: number;
            /** @description How much the decision gave away. */
            verdict: components["schemas"]["Verdict"];
        };
        /** @description A page of a review. */
        DecisionPage: {
            /** @description The seat's own decisions, oldest first. */
            items: components["schemas"]["Decision"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description Build a barn over one of your pigs. */
        DrecksauBarn: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /** @description Build a barn over one of your pigs. */
        DrecksauBarnInput: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /**
         * @description A card. Hands are always in this order.
         *
         *     - `MUD`: Makes one of your pigs dirty.
         *     - `RAIN`: Cleans every pig outside a barn.
         *     - `BARN`: Keeps rain off one of your pigs.
         *     - `LIGHTNING`: Burns another player's barn, and its lock.
         *     - `ROD`: Keeps lightning off one of your barns.
         *     - `FARMER`: Cleans another player's pig.
         *     - `LOCK`: Keeps the farmer out of one of your barns.
         * @enum {string}
         */
        DrecksauCard: "MUD" | "RAIN" | "BARN" | "LIGHTNING" | "ROD" | "FARMER" | "LOCK";
        /** @description A card went face up to the discard pile without effect: as a turn, or because its owner resigned. */
        DrecksauCardDiscarded: {
            /** @description The card. */
            card: components["schemas"]["DrecksauCard"];
        };
        /** @description A card was drawn. */
        DrecksauCardDrawn: {
            /** @description The card; null to all but its owner. */
            card: components["schemas"]["DrecksauCard"] | null;
        };
        /** @description A card was played for its effect. */
        DrecksauCardPlayed: {
            /** @description The card. */
            card: components["schemas"]["DrecksauCard"];
            /** @description The owner of the pig that it was played on; null for rain. */
            targetSeat: number | null;
            /** @description That pig's number; null for rain. */
            pig: number | null;
            /** @description The pigs that rain or the farmer cleaned. */
            washed: components["schemas"]["DrecksauWashedPig"][];
        };
        /** @description One command of Drecksau. */
        DrecksauCommand: {
            /** @description Play mud: one of your clean pigs becomes dirty. */
            mud?: components["schemas"]["DrecksauMud"];
            /** @description Play rain: every pig outside a barn becomes clean, yours too. */
            rain?: boolean;
            /** @description Build a barn over one of your pigs. */
            barn?: components["schemas"]["DrecksauBarn"];
            /** @description Play lightning: another player's barn with no rod burns, and its lock with it. */
            lightning?: components["schemas"]["DrecksauLightning"];
            /** @description Put a lightning rod on one of your barns. */
            rod?: components["schemas"]["DrecksauRod"];
            /** @description Play the farmer: another player's dirty pig that is not locked in becomes clean. */
            farmer?: components["schemas"]["DrecksauFarmer"];
            /** @description Lock the barn of one of your dirty pigs. */
            lock?: components["schemas"]["DrecksauLock"];
            /** @description Discard a card face up, without its effect. */
            discard?: components["schemas"]["DrecksauDiscard"];
            /** @description Show a hand in which no card can be played, discard it and draw a new one. */
            exchange?: boolean;
        };
        /** @description One command of Drecksau. */
        DrecksauCommandInput: {
            /** @description Play mud: one of your clean pigs becomes dirty. */
            mud?: components["schemas"]["DrecksauMudInput"] | null;
            /** @description Play rain: every pig outside a barn becomes clean, yours too. */
            rain?: boolean | null;
            /** @description Build a barn over one of your pigs. */
            barn?: components["schemas"]["DrecksauBarnInput"] | null;
            /** @description Play lightning: another player's barn with no rod burns, and its lock with it. */
            lightning?: components["schemas"]["DrecksauLightningInput"] | null;
            /** @description Put a lightning rod on one of your barns. */
            rod?: components["schemas"]["DrecksauRodInput"] | null;
            /** @description Play the farmer: another player's dirty pig that is not locked in becomes clean. */
            farmer?: components["schemas"]["DrecksauFarmerInput"] | null;
            /** @description Lock the barn of one of your dirty pigs. */
            lock?: components["schemas"]["DrecksauLockInput"] | null;
            /** @description Discard a card face up, without its effect. */
            discard?: components["schemas"]["DrecksauDiscardInput"] | null;
            /** @description Show a hand in which no card can be played, discard it and draw a new one. */
            exchange?: boolean | null;
        };
        /** @description Discard a card face up, without its effect. */
        DrecksauDiscard: {
            /** @description A card in your hand. */
            card: components["schemas"]["DrecksauCard"];
        };
        /** @description Discard a card face up, without its effect. */
        DrecksauDiscardInput: {
            /** @description A card in your hand. */
            card: components["schemas"]["DrecksauCard"];
        };
        /** @description The details of an event of Drecksau, under its type. */
        DrecksauEvent: {
            /** @description A card was played for its effect. */
            cardPlayed?: components["schemas"]["DrecksauCardPlayed"];
            /** @description A card went face up to the discard pile without effect: as a turn, or because its owner resigned. */
            cardDiscarded?: components["schemas"]["DrecksauCardDiscarded"];
            /** @description A hand with no playable card was shown and discarded. */
            handExchanged?: components["schemas"]["DrecksauHandExchanged"];
            /** @description A card was drawn. */
            cardDrawn?: components["schemas"]["DrecksauCardDrawn"];
            /** @description The draw pile ran out, and the discard pile was shuffled into a new one. */
            pileReshuffled?: components["schemas"]["DrecksauPileReshuffled"];
        };
        /** @description Play the farmer: another player's dirty pig that is not locked in becomes clean. */
        DrecksauFarmer: {
            /** @description The pig's owner. */
            targetSeat: number;
            /** @description Their pig, counted from 0. */
            pig: number;
        };
        /** @description Play the farmer: another player's dirty pig that is not locked in becomes clean. */
        DrecksauFarmerInput: {
            /** @description The pig's owner. */
            targetSeat: number;
            /** @description Their pig, counted from 0. */
            pig: number;
        };
        /** @description A hand with no playable card was shown and discarded. */
        DrecksauHandExchanged: {
            /** @description The old hand. */
            cards: components["schemas"]["DrecksauCard"][];
        };
        /** @description Play lightning: another player's barn with no rod burns, and its lock with it. */
        DrecksauLightning: {
            /** @description The barn's owner. */
            targetSeat: number;
            /** @description Their pig in that barn, counted from 0. */
            pig: number;
        };
        /** @description Play lightning: another player's barn with no rod burns, and its lock with it. */
        DrecksauLightningInput: {
            /** @description The barn's owner. */
            targetSeat: number;
            /** @description Their pig in that barn, counted from 0. */
            pig: number;
        };
        /** @description Lock the barn of one of your dirty pigs. */
        DrecksauLock: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /** @description Lock the barn of one of your dirty pigs. */
        DrecksauLockInput: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /** @description Play mud: one of your clean pigs becomes dirty. */
        DrecksauMud: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /** @description Play mud: one of your clean pigs becomes dirty. */
        DrecksauMudInput: {
            /** @description Your pig, counted from 0. */
            pig: number;
        };
        /** @description Drecksau's variants. */
        DrecksauOptions: {
            /** @description Cards in a hand: 3, or 4 for the quick variant. */
            handSize: number;
        };
        /** @description Drecksau's variants. */
        DrecksauOptionsInput: {
            /**
             * @description Cards in a hand: 3, or 4 for the quick variant.
             * @default 3
             */
            handSize?: number | null;
        };
        /** @description A pig, and the cards that lie with it. */
        DrecksauPig: {
            /** @description Whether it is dirty. */
            dirty: boolean;
            /** @description Whether a barn keeps rain off it. */
            barn: boolean;
            /** @description Whether a rod keeps lightning off its barn. */
            rod: boolean;
            /** @description Whether a lock keeps the farmer out of its barn. */
            lock: boolean;
        };
        /** @description The draw pile ran out, and the discard pile was shuffled into a new one. */
        DrecksauPileReshuffled: {
            /** @description Cards in the new draw pile. */
            size: number;
        };
        /** @description Put a lightning rod on one of your barns. */
        DrecksauRod: {
            /** @description Your pig in that barn, counted from 0. */
            pig: number;
        };
        /** @description Put a lightning rod on one of your barns. */
        DrecksauRodInput: {
            /** @description Your pig in that barn, counted from 0. */
            pig: number;
        };
        /** @description A scripted start. Cards not placed here are shuffled, dealt if need be, and put under the pile. */
        DrecksauSetup: {
            /** @description A full hand for each seat. */
            hands: components["schemas"]["DrecksauCard"][][] | null;
            /** @description The top of the draw pile, top card first. */
            drawPile: components["schemas"]["DrecksauCard"][] | null;
            /** @description The discard pile, oldest card first. */
            discardPile: components["schemas"]["DrecksauCard"][] | null;
            /** @description The pigs of each seat. */
            yards: components["schemas"]["DrecksauSetupYard"][] | null;
        };
        /** @description A scripted start. Cards not placed here are shuffled, dealt if need be, and put under the pile. */
        DrecksauSetupInput: {
            /** @description A full hand for each seat. */
            hands?: components["schemas"]["DrecksauCard"][][] | null;
            /** @description The top of the draw pile, top card first. */
            drawPile?: components["schemas"]["DrecksauCard"][] | null;
            /** @description The discard pile, oldest card first. */
            discardPile?: components["schemas"]["DrecksauCard"][] | null;
            /** @description The pigs of each seat. */
            yards?: components["schemas"]["DrecksauSetupYardInput"][] | null;
        };
        /** @description A pig at the start of a scripted game. */
        DrecksauSetupPig: {
            /** @description Whether it is dirty. */
            dirty: boolean;
            /** @description Whether it has a barn. */
            barn: boolean;
            /** @description Whether its barn has a lightning rod. */
            rod: boolean;
            /** @description Whether its barn is locked; only for a dirty pig. */
            lock: boolean;
        };
        /** @description A pig at the start of a scripted game. */
        DrecksauSetupPigInput: {
            /**
             * @description Whether it is dirty.
             * @default false
             */
            dirty?: boolean | null;
            /**
             * @description Whether it has a barn.
             * @default false
             */
            barn?: boolean | null;
            /**
             * @description Whether its barn has a lightning rod.
             * @default false
             */
            rod?: boolean | null;
            /**
             * @description Whether its barn is locked; only for a dirty pig.
             * @default false
             */
            lock?: boolean | null;
        };
        /** @description One seat's pigs at the start of a scripted game. */
        DrecksauSetupYard: {
            /** @description All of them: 5, 4 or 3 with 2, 3 or 4 seats. */
            pigs: components["schemas"]["DrecksauSetupPig"][];
        };
        /** @description One seat's pigs at the start of a scripted game. */
        DrecksauSetupYardInput: {
            /** @description All of them: 5, 4 or 3 with 2, 3 or 4 seats. */
            pigs: components["schemas"]["DrecksauSetupPigInput"][];
        };
        /** @description A game of Drecksau, as the viewer may know it. */
        DrecksauView: {
            /** @description How many commands have been played. */
            turns: number;
            /** @description Cards left to draw before the next reshuffle. */
            drawPileSize: number;
            /** @description The discard pile, oldest card first. */
            discardPile: components["schemas"]["DrecksauCard"][];
            /** @description The viewer's cards; null for a spectator. */
            hand: components["schemas"]["DrecksauCard"][] | null;
            /** @description Every seat's pigs, by seat. */
            yards: components["schemas"]["DrecksauYard"][];
        };
        /** @description A pig that was dirty and is now clean. */
        DrecksauWashedPig: {
            /** @description Its owner. */
            seat: number;
            /** @description Its number, from 0. */
            pig: number;
        };
        /** @description What everybody can see of one seat. */
        DrecksauYard: {
            /** @description The seat. */
            seat: number;
            /** @description How many cards it holds. */
            handSize: number;
            /** @description Its pigs, numbered from 0; none once it has resigned. */
            pigs: components["schemas"]["DrecksauPig"][];
        };
        /** @description Something that a player can say. */
        Emote: {
            /** @description What to send as `emote`, such as `HELLO`. More may be added. */
            code: string;
            /** @description Its picture. */
            emoji: string;
            /** @description Its words, in the caller's language. */
            text: string;
        };
        /** @description A page of emotes. */
        EmotePage: {
            /** @description In the order in which to offer them. */
            items: components["schemas"]["Emote"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description Something that happened, as the viewer may know it. */
        Event: {
            /** @description The change that it belongs to. */
            version: number;
            /** @description Its place within that version, from 0. */
            index: number;
            /**
             * Format: date-time
             * @description When it was stored.
             */
            at: string;
            /** @description Such as `PLAYER_JOINED` or `PIG_FED`. Ignore the types that you don't know. */
            type: string;
            /** @description Who acted or was affected. */
            seat: number | null;
            /** @description A sentence about it, in the caller's language. */
            text: string;
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauEvent"];
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsEvent"];
            /** @description The emote's code, in an `EMOTED` event. */
            emote: string | null;
        };
        /** @description One thing that is wrong with a request. */
        Fault: {
            /** @description Where, such as `commands.0.code`; empty for the whole body. */
            path: string;
            /** @description What is wrong there. */
            message: string;
        };
        /** @description How much the service is used. */
        Figures: {
            /** @description How many players there are. */
            players: number;
            /** @description How many reports are not resolved. */
            openReports: number;
            /** @description Today so far. */
            today: components["schemas"]["DayFigures"];
            /** @description Each day that was asked for, oldest first. The last is today. */
            days: components["schemas"]["DayFigures"][];
        };
        /** @description The table after one version, as the viewer could see it then. */
        Frame: {
            /** @description The version. */
            version: number;
            /** @description The match's `turn` then. */
            turn: number;
            /** @description The seats that could move then, ascending. */
            toMove: number[];
            /** @description The table; null until play starts. */
            state: components["schemas"]["GameState"] | null;
            /** @description What happened in this version. */
            events: components["schemas"]["Event"][];
        };
        /** @description A page of frames. */
        FramePage: {
            /** @description One for each version, oldest first. Empty past the last one. */
            items: components["schemas"]["Frame"][];
            /** @description The frames end with this version. Pass it as `after` for the next page. */
            cursor: number;
        };
        /** @description A friend, or a request to become one. */
        Friend: {
            /** @description The other player's id; null in a request that the caller has sent by code. */
            id: string | null;
            /** @description Their present name; null where `id` is. */
            name: string | null;
            /** @description Who has asked, or that both have agreed. */
            status: components["schemas"]["FriendStatus"];
            /** @description The id with which to withdraw a `SENT` request; else null. */
            requestId: string | null;
            /**
             * Format: date-time
             * @description When a request ends unless it is accepted; null for a friend.
             */
            expiresAt: string | null;
        };
        /** @description A code with which others can ask to be a player's friend. */
        FriendCode: {
            /** @description Three groups of four characters, with dashes between them. */
            code: string;
        };
        /** @description A page of friends and requests. */
        FriendPage: {
            /** @description Newest first. */
            items: components["schemas"]["Friend"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /**
         * @description How the caller stands with another player.
         *
         *     - `SENT`: The caller has asked, and the other has not accepted.
         *     - `RECEIVED`: The other has asked.
         *     - `FRIEND`: Both have agreed.
         * @enum {string}
         */
        FriendStatus: "SENT" | "RECEIVED" | "FRIEND";
        /** @description A game that can be played here. */
        Game: {
            /** @description What to send as `game`, such as `happy-pigs`. */
            id: string;
            /** @description The key of its state, options, commands and events, such as `happyPigs`. */
            key: string;
            /** @description Its name, in the caller's language. */
            name: string;
            /** @description Its rules in short, in the caller's language. */
            text: string;
            /** @description Who designed it. */
            designer: string;
            /** @description The fewest seats. */
            minSeats: number;
            /** @description The most seats. */
            maxSeats: number;
            /** @description Its options. */
            options: components["schemas"]["Option"][];
            /** @description The options of a match that chooses none. */
            defaultOptions: components["schemas"]["GameOptions"];
            /** @description Every card and piece. */
            pieces: components["schemas"]["Piece"][];
        };
        /** @description A command as an object, under the key of its game. */
        GameCommand: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauCommand"];
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsCommand"];
        };
        /** @description A choice of rules, under the key of its game. */
        GameOptions: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauOptions"];
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsOptions"];
        };
        /** @description A choice of rules, under the key of its game. */
        GameOptionsInput: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauOptionsInput"] | null;
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsOptionsInput"] | null;
        };
        /** @description A page of games. */
        GamePage: {
            /** @description In the order of their ids. */
            items: components["schemas"]["Game"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description A position to start from, under the key of its game. */
        GameSetup: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauSetup"];
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsSetup"];
        };
        /** @description A position to start from, under the key of its game. */
        GameSetupInput: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauSetupInput"] | null;
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsSetupInput"] | null;
        };
        /** @description What the viewer may know, under the key of its game. */
        GameState: {
            /** @description For Drecksau. */
            drecksau?: components["schemas"]["DrecksauView"];
            /** @description For Happy Pigs. */
            happyPigs?: components["schemas"]["HappyPigsView"];
        };
        /** @description How a player has done in one game, in matches with other people. */
        GameStats: {
            /** @description The game's id, such as `drecksau` or `happy-pigs`. */
            game: string;
            /** @description Finished matches, except scripted and abandoned ones. */
            played: number;
            /** @description Those in which the player came first, alone or not. */
            won: number;
            /** @description Those that counted for the rating. */
            ratedPlayed: number;
            /** @description It starts from 1000. Null until a match has counted for it. */
            rating: number | null;
        };
        /**
         * @description What a farmer picks to do for a round.
         *
         *     - `FEED`: Make pigs grow.
         *     - `BUY`: Buy pigs, tools and pens.
         *     - `MATE`: Have adults bear piglets.
         *     - `SELL`: Sell pigs.
         * @enum {string}
         */
        HappyPigsAction: "FEED" | "BUY" | "MATE" | "SELL";
        /** @description A farmer picked an action. */
        HappyPigsActionChosen: {
            /** @description The pick; null to everybody else if it was made in secret. */
            action: components["schemas"]["HappyPigsAction"] | null;
        };
        /** @description The picks were revealed, and the card's actions shared out. */
        HappyPigsActionsShared: {
            /** @description One for each farmer, in turn order. */
            shares: components["schemas"]["HappyPigsShare"][];
        };
        /** @description Buy a pig, a tool or a pen. */
        HappyPigsBuy: {
            /** @description What to buy. */
            item: components["schemas"]["HappyPigsItem"];
        };
        /** @description Buy a pig, a tool or a pen. */
        HappyPigsBuyInput: {
            /** @description What to buy. */
            item: components["schemas"]["HappyPigsItem"];
        };
        /** @description A season card: an event, and how many of each action there are to share. */
        HappyPigsCard: {
            /** @description Which card this is. Copies have the same id. */
            id: components["schemas"]["HappyPigsCardId"];
            /** @description The season it belongs to. */
            season: components["schemas"]["HappyPigsSeason"];
            /** @description What it brings. */
            event: components["schemas"]["HappyPigsSeasonEvent"];
            /** @description Actions shared among those who pick FEED. */
            feed: number;
            /** @description Actions shared among those who pick BUY. */
            buy: number;
            /** @description Actions shared among those who pick MATE. */
            mate: number;
            /** @description Actions shared among those who pick SELL. */
            sell: number;
        };
        /**
         * @description A season card: its season, then its event.
         *
         *     - `SPRING_CHEAP_PENS`: Cheap pens in spring.
         *     - `SPRING_MATING_SEASON`: Mating season in spring.
         *     - `SPRING_VACCINATION`: Vaccination in spring.
         *     - `SPRING_NO_EVENT`: A quiet round in spring.
         *     - `SUMMER_FIELD_TRIP`: A field trip in summer.
         *     - `SUMMER_HEALTH_LABEL`: The health label in summer.
         *     - `SUMMER_MATING_SEASON`: Mating season in summer.
         *     - `SUMMER_VACCINATION`: Vaccination in summer.
         *     - `AUTUMN_SUBSIDY`: A subsidy in autumn.
         *     - `AUTUMN_CLEARANCE`: A clearance sale in autumn.
         *     - `AUTUMN_PIG_CONTEST`: A pig contest in autumn.
         *     - `AUTUMN_HEALTH_LABEL`: The health label in autumn.
         *     - `WINTER_BACON_FESTIVAL`: The bacon festival in winter.
         *     - `WINTER_FIELD_TRIP`: A field trip in winter.
         *     - `WINTER_HAM_FESTIVAL`: The ham festival in winter.
         *     - `WINTER_PIG_CONTEST`: A pig contest in winter.
         *     - `WINTER_VACCINATION`: Vaccination in winter.
         * @enum {string}
         */
        HappyPigsCardId: "SPRING_CHEAP_PENS" | "SPRING_MATING_SEASON" | "SPRING_VACCINATION" | "SPRING_NO_EVENT" | "SUMMER_FIELD_TRIP" | "SUMMER_HEALTH_LABEL" | "SUMMER_MATING_SEASON" | "SUMMER_VACCINATION" | "AUTUMN_SUBSIDY" | "AUTUMN_CLEARANCE" | "AUTUMN_PIG_CONTEST" | "AUTUMN_HEALTH_LABEL" | "WINTER_BACON_FESTIVAL" | "WINTER_FIELD_TRIP" | "WINTER_HAM_FESTIVAL" | "WINTER_PIG_CONTEST" | "WINTER_VACCINATION";
        /** @description Pick this round's action. A pick is final. */
        HappyPigsChoose: {
            /** @description The action. */
            action: components["schemas"]["HappyPigsAction"];
        };
        /** @description Pick this round's action. A pick is final. */
        HappyPigsChooseInput: {
            /** @description The action. */
            action: components["schemas"]["HappyPigsAction"];
        };
        /** @description One command of Happy Pigs. */
        HappyPigsCommand: {
            /** @description Pick this round's action. A pick is final. */
            choose?: components["schemas"]["HappyPigsChoose"];
            /** @description Buy a pig, a tool or a pen. */
            buy?: components["schemas"]["HappyPigsBuy"];
            /** @description Make one of your pigs grow one size. */
            feed?: components["schemas"]["HappyPigsFeed"];
            /** @description Have one of your adults bear a piglet. */
            mate?: components["schemas"]["HappyPigsMate"];
            /** @description Sell one of your pigs at this round's price. */
            sell?: components["schemas"]["HappyPigsSell"];
            /** @description Spend a vaccine on one of your pigs. It costs no action. */
            vaccinate?: components["schemas"]["HappyPigsVaccinate"];
            /** @description End your turn. Outside the opening, each unused action pays 1 coin. */
            endTurn?: boolean;
        };
        /** @description One command of Happy Pigs. */
        HappyPigsCommandInput: {
            /** @description Pick this round's action. A pick is final. */
            choose?: components["schemas"]["HappyPigsChooseInput"] | null;
            /** @description Buy a pig, a tool or a pen. */
            buy?: components["schemas"]["HappyPigsBuyInput"] | null;
            /** @description Make one of your pigs grow one size. */
            feed?: components["schemas"]["HappyPigsFeedInput"] | null;
            /** @description Have one of your adults bear a piglet. */
            mate?: components["schemas"]["HappyPigsMateInput"] | null;
            /** @description Sell one of your pigs at this round's price. */
            sell?: components["schemas"]["HappyPigsSellInput"] | null;
            /** @description Spend a vaccine on one of your pigs. It costs no action. */
            vaccinate?: components["schemas"]["HappyPigsVaccinateInput"] | null;
            /** @description End your turn. Outside the opening, each unused action pays 1 coin. */
            endTurn?: boolean | null;
        };
        /** @description The details of an event of Happy Pigs, under its type. */
        HappyPigsEvent: {
            /** @description A season card was turned up. */
            roundStarted?: components["schemas"]["HappyPigsRoundStarted"];
            /** @description A farmer picked an action. */
            actionChosen?: components["schemas"]["HappyPigsActionChosen"];
            /** @description The picks were revealed, and the card's actions shared out. */
            actionsShared?: components["schemas"]["HappyPigsActionsShared"];
            /** @description A farmer bought something. */
            itemBought?: components["schemas"]["HappyPigsItemBought"];
            /** @description A pig grew. */
            pigFed?: components["schemas"]["HappyPigsPigFed"];
            /** @description An adult bore a pig. */
            pigBorn?: components["schemas"]["HappyPigsPigBorn"];
            /** @description A pig was sold. */
            pigSold?: components["schemas"]["HappyPigsPigSold"];
            /** @description A pig was made safe from flu. */
            pigVaccinated?: components["schemas"]["HappyPigsPigVaccinated"];
            /** @description A farmer ended their turn. */
            turnEnded?: components["schemas"]["HappyPigsTurnEnded"];
            /** @description The round's event gave a farmer something. */
            giftReceived?: components["schemas"]["HappyPigsGiftReceived"];
            /** @description Flu killed a farmer's unvaccinated pigs. */
            fluStruck?: components["schemas"]["HappyPigsFluStruck"];
            /** @description A farmer's pigs went in the final sale. */
            herdSold?: components["schemas"]["HappyPigsHerdSold"];
        };
        /** @description All that one farmer owns. It is empty once they have resigned. */
        HappyPigsFarm: {
            /** @description The farmer's seat. */
            seat: number;
            /** @description Coins; when the game is over, those before the final sale. */
            money: number;
            /** @description How many pens there are. */
            pens: number;
            /** @description What another pen costs this farmer in this round. */
            nextPenPrice: number;
            /** @description Vaccines in hand. */
            vaccines: number;
            /** @description Supplements in hand. */
            supplements: number;
            /** @description Charms in hand. */
            charms: number;
            /** @description Whether the farmer has picked this round's action. */
            hasChosen: boolean;
            /** @description The pick; null until it is revealed, except to its owner. */
            choice: components["schemas"]["HappyPigsAction"] | null;
            /** @description What is left of this round's share, or of the opening's four purchases. */
            actionsLeft: number;
            /** @description The herd, by number. */
            pigs: components["schemas"]["HappyPigsPig"][];
        };
        /** @description What a farmer starts with. */
        HappyPigsFarmSetup: {
            /** @description Coins. */
            money: number;
            /** @description Pens, at least 1. Those beyond the first count as bought. */
            pens: number;
            /** @description Vaccines in hand. */
            vaccines: number;
            /** @description Supplements in hand. */
            supplements: number;
            /** @description Charms in hand. */
            charms: number;
            /** @description Pigs, numbered in this order. */
            pigs: components["schemas"]["HappyPigsPigSetup"][];
        };
        /** @description What a farmer starts with. */
        HappyPigsFarmSetupInput: {
            /**
             * @description Coins.
             * @default 45
             */
            money?: number | null;
            /**
             * @description Pens, at least 1. Those beyond the first count as bought.
             * @default 1
             */
            pens?: number | null;
            /**
             * @description Vaccines in hand.
             * @default 0
             */
            vaccines?: number | null;
            /**
             * @description Supplements in hand.
             * @default 0
             */
            supplements?: number | null;
            /**
             * @description Charms in hand.
             * @default 0
             */
            charms?: number | null;
            /** @description Pigs, numbered in this order. */
            pigs?: components["schemas"]["HappyPigsPigSetupInput"][] | null;
        };
        /** @description Make one of your pigs grow one size. */
        HappyPigsFeed: {
            /** @description The pig's number. */
            pig: number;
            /** @description Spend a supplement, so that a piglet or small pig grows two sizes. */
            supplement: boolean;
        };
        /** @description Make one of your pigs grow one size. */
        HappyPigsFeedInput: {
            /** @description The pig's number. */
            pig: number;
            /**
             * @description Spend a supplement, so that a piglet or small pig grows two sizes.
             * @default false
             */
            supplement?: boolean | null;
        };
        /** @description Flu killed a farmer's unvaccinated pigs. */
        HappyPigsFluStruck: {
            /** @description Their numbers. */
            pigs: number[];
        };
        /** @description The round's event gave a farmer something. */
        HappyPigsGiftReceived: {
            /** @description The event. */
            event: components["schemas"]["HappyPigsSeasonEvent"];
            /** @description The coins given. */
            coins: number;
            /** @description The item given; null for a gift of coins. */
            item: components["schemas"]["HappyPigsItem"] | null;
            /** @description How many of the item were given. */
            count: number;
            /** @description The numbers of the new pigs, if any. */
            pigs: number[];
        };
        /** @description A farmer's pigs went in the final sale. */
        HappyPigsHerdSold: {
            /** @description The coins they fetched. */
            coins: number;
        };
        /**
         * @description Something the shop stocks.
         *
         *     - `PIGLET`: A piglet.
         *     - `SMALL`: A small pig.
         *     - `MEDIUM`: A medium pig.
         *     - `LARGE`: A large pig.
         *     - `VACCINE`: A tool that keeps one pig safe from flu for good.
         *     - `SUPPLEMENT`: A tool that makes a piglet or a small pig grow two sizes in one feed.
         *     - `CHARM`: A tool that makes an adult bear a small pig instead of a piglet.
         *     - `PEN`: A 6×6 grid to keep pigs on.
         * @enum {string}
         */
        HappyPigsItem: "PIGLET" | "SMALL" | "MEDIUM" | "LARGE" | "VACCINE" | "SUPPLEMENT" | "CHARM" | "PEN";
        /** @description A farmer bought something. */
        HappyPigsItemBought: {
            /** @description What was bought. */
            item: components["schemas"]["HappyPigsItem"];
            /** @description 1, or 2 if a clearance sale brought a free one. */
            count: number;
            /** @description The coins paid in all. */
            price: number;
            /** @description The numbers of the new pigs, if any. */
            pigs: number[];
        };
        /** @description Have one of your adults bear a piglet. */
        HappyPigsMate: {
            /** @description The adult's number. */
            pig: number;
            /** @description Spend a charm, so that it bears a small pig instead. */
            charm: boolean;
        };
        /** @description Have one of your adults bear a piglet. */
        HappyPigsMateInput: {
            /** @description The adult's number. */
            pig: number;
            /**
             * @description Spend a charm, so that it bears a small pig instead.
             * @default false
             */
            charm?: boolean | null;
        };
        /** @description The advanced rule, and other readings of the rules. */
        HappyPigsOptions: {
            /** @description Actions are picked openly, in turn order. */
            openChoice: boolean;
            /** @description Each pig may be fed at most once a round. */
            feedOncePerRound: boolean;
            /** @description The starting pen counts as the first: the next costs 10. */
            startingPenCounts: boolean;
            /** @description The health label also adds 3 to sale prices. */
            labelRaisesSalePrice: boolean;
            /** @description A festival in round 16 prices the final sale too. */
            festivalPricesFinalSale: boolean;
        };
        /** @description The advanced rule, and other readings of the rules. */
        HappyPigsOptionsInput: {
            /**
             * @description Actions are picked openly, in turn order.
             * @default false
             */
            openChoice?: boolean | null;
            /**
             * @description Each pig may be fed at most once a round.
             * @default false
             */
            feedOncePerRound?: boolean | null;
            /**
             * @description The starting pen counts as the first: the next costs 10.
             * @default false
             */
            startingPenCounts?: boolean | null;
            /**
             * @description The health label also adds 3 to sale prices.
             * @default false
             */
            labelRaisesSalePrice?: boolean | null;
            /**
             * @description A festival in round 16 prices the final sale too.
             * @default false
             */
            festivalPricesFinalSale?: boolean | null;
        };
        /**
         * @description What the farmers are doing.
         *
         *     - `OPENING`: Each in turn buys up to four pigs or tools.
         *     - `CHOOSE`: Each picks an action for the round.
         *     - `ACT`: Each in turn takes their share of the action they picked.
         *     - `OVER`: The game has ended.
         * @enum {string}
         */
        HappyPigsPhase: "OPENING" | "CHOOSE" | "ACT" | "OVER";
        /** @description A pig, and where its tile lies. */
        HappyPigsPig: {
            /** @description What commands call it. No number is used twice in a match. */
            number: number;
            /** @description Its size. */
            size: components["schemas"]["HappyPigsSize"];
            /** @description Whether it is safe from flu. */
            vaccinated: boolean;
            /** @description Whether it was fed this round. */
            fed: boolean;
            /** @description Whether it bore a pig this round. */
            mated: boolean;
            /** @description Which of the farm's pens it is in, from 0. */
            pen: number;
            /** @description The tile's left column in the 6×6 pen, from 0. */
            x: number;
            /** @description The tile's top row in the 6×6 pen, from 0. */
            y: number;
            /** @description How many columns the tile covers. */
            width: number;
            /** @description How many rows the tile covers. */
            height: number;
        };
        /** @description An adult bore a pig. */
        HappyPigsPigBorn: {
            /** @description The new pig's number. */
            pig: number;
            /** @description The new pig's size. */
            size: components["schemas"]["HappyPigsSize"];
            /** @description The adult's number. */
            parent: number;
            /** @description Whether a charm was spent. */
            charm: boolean;
        };
        /** @description A pig grew. */
        HappyPigsPigFed: {
            /** @description Its number. */
            pig: number;
            /** @description Its new size. */
            size: components["schemas"]["HappyPigsSize"];
            /** @description Whether a supplement was spent. */
            supplement: boolean;
        };
        /** @description A pig on a scripted farm. */
        HappyPigsPigSetup: {
            /** @description Its size. */
            size: components["schemas"]["HappyPigsSize"];
            /** @description Whether it is safe from flu. */
            vaccinated: boolean;
        };
        /** @description A pig on a scripted farm. */
        HappyPigsPigSetupInput: {
            /** @description Its size. */
            size: components["schemas"]["HappyPigsSize"];
            /**
             * @description Whether it is safe from flu.
             * @default false
             */
            vaccinated?: boolean | null;
        };
        /** @description A pig was sold. */
        HappyPigsPigSold: {
            /** @description Its number. */
            pig: number;
            /** @description The coins it fetched. */
            price: number;
        };
        /** @description A pig was made safe from flu. */
        HappyPigsPigVaccinated: {
            /** @description Its number. */
            pig: number;
        };
        /** @description A season card was turned up. */
        HappyPigsRoundStarted: {
            /** @description The round, from 1. */
            round: number;
            /** @description Its card. */
            card: components["schemas"]["HappyPigsCard"];
            /** @description Where this round's turn order starts. */
            startSeat: number;
        };
        /**
         * @description Four rounds, which end with flu.
         *
         *     - `SPRING`: Rounds 1 to 4.
         *     - `SUMMER`: Rounds 5 to 8.
         *     - `AUTUMN`: Rounds 9 to 12.
         *     - `WINTER`: Rounds 13 to 16.
         * @enum {string}
         */
        HappyPigsSeason: "SPRING" | "SUMMER" | "AUTUMN" | "WINTER";
        /**
         * @description What a season card brings: this round's prices, or a gift at its end.
         *
         *     - `CHEAP_PENS`: Each pen costs 3 less.
         *     - `HEALTH_LABEL`: Each pig costs 3 more to buy.
         *     - `CLEARANCE`: Buy one, get one free.
         *     - `BACON_FESTIVAL`: Pigs are bought and sold at 6, 10, 15 and 21.
         *     - `HAM_FESTIVAL`: Pigs are bought and sold at 5, 9, 14 and 20.
         *     - `MATING_SEASON`: Everybody gets a piglet for every two adults.
         *     - `VACCINATION`: Whoever has the most small pigs gets 3 vaccines.
         *     - `SUBSIDY`: Whoever has the most piglets gets 3 supplements.
         *     - `PIG_CONTEST`: Whoever has the most large pigs gets 25 coins.
         *     - `FIELD_TRIP`: Everybody who has all four sizes gets 25 coins.
         *     - `NO_EVENT`: Nothing happens.
         * @enum {string}
         */
        HappyPigsSeasonEvent: "CHEAP_PENS" | "HEALTH_LABEL" | "CLEARANCE" | "BACON_FESTIVAL" | "HAM_FESTIVAL" | "MATING_SEASON" | "VACCINATION" | "SUBSIDY" | "PIG_CONTEST" | "FIELD_TRIP" | "NO_EVENT";
        /** @description Sell one of your pigs at this round's price. */
        HappyPigsSell: {
            /** @description The pig's number. */
            pig: number;
        };
        /** @description Sell one of your pigs at this round's price. */
        HappyPigsSellInput: {
            /** @description The pig's number. */
            pig: number;
        };
        /** @description A scripted start. Whatever is left out is dealt as usual. */
        HappyPigsSetup: {
            /** @description The cards of all 16 rounds, in order. */
            seasonCards: components["schemas"]["HappyPigsCardId"][] | null;
            /** @description Skip the opening and start at this round's picks: 1 to 16. */
            round: number | null;
            /** @description One farm for each seat. */
            farms: components["schemas"]["HappyPigsFarmSetup"][] | null;
        };
        /** @description A scripted start. Whatever is left out is dealt as usual. */
        HappyPigsSetupInput: {
            /** @description The cards of all 16 rounds, in order. */
            seasonCards?: components["schemas"]["HappyPigsCardId"][] | null;
            /** @description Skip the opening and start at this round's picks: 1 to 16. */
            round?: number | null;
            /** @description One farm for each seat. */
            farms?: components["schemas"]["HappyPigsFarmSetupInput"][] | null;
        };
        /** @description One farmer's part of the card's actions. */
        HappyPigsShare: {
            /** @description The farmer. */
            seat: number;
            /** @description What they picked. */
            action: components["schemas"]["HappyPigsAction"];
            /** @description How many times they may take it. */
            count: number;
        };
        /** @description One item in the shop, at this round's prices. */
        HappyPigsShelf: {
            /** @description The item. */
            item: components["schemas"]["HappyPigsItem"];
            /** @description How many are left. */
            stock: number;
            /** @description What one costs; null for a pen, whose price depends on the farm. */
            buyPrice: number | null;
            /** @description What one fetches; null for tools and pens, which can't be sold. */
            sellPrice: number | null;
        };
        /**
         * @description How big a pig is. Medium and large pigs are adults.
         *
         *     - `PIGLET`: A 2×2 tile, with a base price of 3.
         *     - `SMALL`: A 2×3 tile, with a base price of 6.
         *     - `MEDIUM`: A 3×3 tile, with a base price of 10.
         *     - `LARGE`: A 3×4 tile, with a base price of 15.
         * @enum {string}
         */
        HappyPigsSize: "PIGLET" | "SMALL" | "MEDIUM" | "LARGE";
        /** @description A farmer ended their turn. */
        HappyPigsTurnEnded: {
            /** @description The coins paid for unused actions. */
            coins: number;
        };
        /** @description Spend a vaccine on one of your pigs. It costs no action. */
        HappyPigsVaccinate: {
            /** @description The pig's number. */
            pig: number;
        };
        /** @description Spend a vaccine on one of your pigs. It costs no action. */
        HappyPigsVaccinateInput: {
            /** @description The pig's number. */
            pig: number;
        };
        /** @description The table, as one seat or a spectator sees it. */
        HappyPigsView: {
            /** @description What the farmers are doing. */
            phase: components["schemas"]["HappyPigsPhase"];
            /** @description 0 in the opening, then 1 to 16. */
            round: number;
            /** @description Where this round's turn order starts. */
            startSeat: number;
            /** @description The number that the next new pig will get. */
            nextPigNumber: number;
            /** @description This round's card; null in the opening and once over. */
            card: components["schemas"]["HappyPigsCard"] | null;
            /** @description The cards of the rounds before, oldest first. */
            pastCards: components["schemas"]["HappyPigsCardId"][];
            /** @description All eight items. */
            shop: components["schemas"]["HappyPigsShelf"][];
            /** @description One for each seat. */
            farms: components["schemas"]["HappyPigsFarm"][];
        };
        /** @description An external account with which a player can sign in. */
        Identity: {
            /** @description The id with which to unlink it. */
            id: string;
            /** @description The ID token's `iss`, or `operator`; null if it was not recorded. */
            issuer: string | null;
            /**
             * Format: date-time
             * @description When it was first used or linked; null if it was not recorded.
             */
            createdAt: string | null;
        };
        /** @description A page of sign-ins. */
        IdentityPage: {
            /** @description Newest first. */
            items: components["schemas"]["Identity"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description A preview of the match that an invite code joins. */
        Invite: {
            /** @description The game's id. */
            game: string;
            /** @description The match's title. */
            name: string | null;
            /** @description Null if the match has no host. */
            hostName: string | null;
            /** @description Only a waiting match can be joined. */
            status: components["schemas"]["Status"];
            /** @description How many seats it has. */
            seats: number;
            /** @description How many of them can still be taken. */
            freeSeats: number;
            /** @description Its options, with the defaults filled in. */
            options: components["schemas"]["GameOptions"];
            /** @description The time for each turn; null for no clock. */
            turnSeconds: number | null;
            /** @description Whether it counts for ratings. */
            rated: boolean;
        };
        /** @description Whom to invite, and to which match. */
        InvitePlayerInput: {
            /** @description One of the caller's opponents, or a player who is open to invitations. */
            playerId: string;
        };
        /** @description A player's place on a leaderboard. */
        LeaderboardEntry: {
            /** @description 1 is best. Equal ratings share a rank, and the next is skipped: 1, 1, 3. */
            rank: number;
            /** @description The player's id. */
            playerId: string;
            /** @description The player's present name. */
            name: string;
            /** @description The player's rating in this game. */
            rating: number;
            /** @description The matches that have counted for it. */
            ratedPlayed: number;
        };
        /** @description A page of a leaderboard. */
        LeaderboardPage: {
            /** @description Best first. A page may be short and still not be the last. */
            items: components["schemas"]["LeaderboardEntry"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description A command that may be sent now. */
        LegalCommand: {
            /** @description Send it as `{"code": …}`. */
            code: string;
            /** @description A button's text, in the caller's language. */
            label: string;
            /** @description The same command as an object. */
            command: components["schemas"]["GameCommand"];
        };
        /**
         * @description How well a bot plays.
         *
         *     - `EASY`: Can be beaten by a child.
         *     - `NORMAL`: Plays by sound rules of thumb.
         *     - `HARD`: The strongest.
         * @enum {string}
         */
        Level: "EASY" | "NORMAL" | "HARD";
        /** @description The ID token of an external account to link to the caller. */
        LinkIdentityInput: {
            /** @description An ID token from a provider that the operator trusts. */
            idToken: string;
            /** @description If it is given, the ID token's `nonce` must equal it. */
            nonce?: string | null;
        };
        /** @description A match, as the caller may see it. */
        Match: {
            /** @description A title of 1 to 100 characters. */
            name: string | null;
            /** @description Who can find it. */
            visibility: components["schemas"]["Visibility"];
            /** @description The time for each turn; null for no clock. */
            turnSeconds: number | null;
            /** @description The creator plays every seat that has no bot. It can't be public. */
            hotSeat: boolean;
            /** @description It starts as soon as it is full. With false, it waits for its host. */
            autoStart: boolean;
            /** @description It counts for ratings. */
            rated: boolean;
            /** @description Players may ask for hints. By default they may, unless it is rated. */
            hints: boolean;
            /** @description The match's id. */
            id: string;
            /** @description The game's id. */
            game: string;
            /** @description The stage that it has reached. */
            status: components["schemas"]["Status"];
            /** @description Starts at 1, and grows by one with each stored change. */
            version: number;
            /** @description 0 while waiting; grows whenever a new turn begins. */
            turn: number;
            /** @description Lets others join. Shown to seated players while it waits. */
            inviteCode: string | null;
            /** @description Its options, with the defaults filled in. */
            options: components["schemas"]["GameOptions"];
            /** @description Whether its creator chose the seed or the set-up. */
            scripted: boolean;
            /** @description The hex SHA-256 of the seed, which the record gives. */
            seedHash: string;
            /**
             * Format: date-time
             * @description When it was created.
             */
            createdAt: string;
            /**
             * Format: date-time
             * @description When it will be deleted unless it changes; the year 9999 if it is kept for good.
             */
            expiresAt: string;
            /** @description The rematch that was offered, unless the viewer has blocked its host. */
            rematchId: string | null;
            /** @description Every seat. */
            seats: components["schemas"]["Seat"][];
            /** @description The viewer's seat; null for a spectator. */
            you: number | null;
            /** @description The seats that may move, ascending. */
            toMove: number[];
            /**
             * Format: date-time
             * @description When this turn's clock runs out.
             */
            deadline: string | null;
            /** @description The table; null until play starts. */
            state: components["schemas"]["GameState"] | null;
            /** @description Every command that the viewer may send now. */
            legalCommands: components["schemas"]["LegalCommand"][];
            /** @description Null until the game is over. */
            result: components["schemas"]["Result"] | null;
            /** @description The seat that may start or cancel it, and clear seats; null in a quick or arranged match. */
            host: number | null;
            /** @description Who has been invited, and has not answered. Empty for a stranger. */
            invited: components["schemas"]["Person"][];
            /** @description The operator's label, if they arranged the match. */
            tag: string | null;
            /** @description The match of which this is the rematch. */
            rematchOf: string | null;
            /**
             * Format: date-time
             * @description When its newest version was stored.
             */
            updatedAt: string;
            /**
             * Format: date-time
             * @description When the game ended.
             */
            finishedAt: string | null;
            /** @description Whether the viewer may take back their last change. */
            canUndo: boolean;
            /**
             * Format: date-time
             * @description In a match with no clock: when the waiting players may `claim` against those in `toMove`.
             */
            claimableAt: string | null;
            /** @description Why a `rated` match changes no rating, as soon as that is known: PAIR_LIMIT, NO_SHOW or ABANDONED. More may be added. */
            unratedReason: string | null;
            /** @description The viewer's own share of the match, if they have one. */
            shareId: string | null;
        };
        /** @description A page of matches. */
        MatchPage: {
            /** @description Newest first. A page may be short and still not be the last. */
            items: components["schemas"]["Match"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description One command in a record. */
        Move: {
            /** @description Whose move it was. */
            seat: number;
            /** @description The command's code, `RESIGN`, or `ABANDON`. */
            code: string;
            /** @description Who made it. */
            by: components["schemas"]["Mover"];
            /**
             * Format: date-time
             * @description When it was stored.
             */
            at: string | null;
        };
        /**
         * @description Who made a move.
         *
         *     - `PLAYER`: The seat's player.
         *     - `BOT`: The seat's bot.
         *     - `CLOCK`: The service, for a player whose time ran out.
         * @enum {string}
         */
        Mover: "PLAYER" | "BOT" | "CLOCK";
        /** @description The first update has all open matches, invitations and friend requests. Later ones have the changes. */
        MyMatchUpdate: {
            /** @description Matches in which the player has a seat. Each is sent a last time when it ends. */
            matches: components["schemas"]["Match"][];
            /** @description Matches to which the player is invited. */
            invitations: components["schemas"]["Match"][];
            /** @description Matches that the player has left, or may no longer see. */
            removed: string[];
            /** @description The friend requests that the player has received. */
            friendRequests: components["schemas"]["Friend"][];
            /** @description The players whose friend requests have ended. */
            removedFriendRequests: string[];
            /** @description Who has become a friend since the last update. */
            newFriends: components["schemas"]["Friend"][];
        };
        /** @description A player's name, and whether they are a program. */
        NameInput: {
            /** @description 1 to 40 characters, with no control characters. Spaces at its ends are dropped. */
            name: string;
            /** @description True signs up a program, which is never paired with people or ranked. It can't change. */
            automated?: boolean | null;
        };
        /** @description A token for another device. */
        NewToken: {
            /** @description The id with which to revoke it. */
            id: string;
            /** @description The secret. It is shown only this once. */
            token: string;
        };
        /** @description A match between given players. It starts at once, so `hotSeat` and `autoStart` can't be changed. It counts among each player's open matches, but no quota refuses it. Its rematch is an ordinary match. */
        OperatorCreateMatchInput: {
            /** @description A title of 1 to 100 characters. */
            name?: string | null;
            /** @description Who can find it. */
            visibility?: components["schemas"]["Visibility"] | null;
            /** @description The time for each turn; null for no clock. */
            turnSeconds?: number | null;
            /**
             * @description The creator plays every seat that has no bot. It can't be public.
             * @default false
             */
            hotSeat?: boolean | null;
            /**
             * @description It starts as soon as it is full. With false, it waits for its host.
             * @default true
             */
            autoStart?: boolean | null;
            /**
             * @description It counts for ratings.
             * @default false
             */
            rated?: boolean | null;
            /** @description Players may ask for hints. By default they may, unless it is rated. */
            hints?: boolean | null;
            /** @description The game's id, such as `drecksau` or `happy-pigs`. */
            game: string;
            /** @description The game's options. */
            options?: components["schemas"]["GameOptionsInput"] | null;
            /** @description Bots for the last seats. */
            bots?: components["schemas"]["Level"][] | null;
            /** @description Who begins; by default, it follows from the seed. */
            firstSeat?: number | null;
            /** @description Fixes every shuffle. Not for a public match. */
            seed?: string | null;
            /** @description A position to start from. Not for a public match. */
            setup?: components["schemas"]["GameSetupInput"] | null;
            /** @description The players' ids, in seat order. */
            players: string[];
            /** @description By default, and if given, the number of players and bots. */
            seats?: number | null;
            /** @description Your label for it. Whoever can see the match sees this too. */
            tag?: string | null;
        };
        /** @description A player, as the operator sees them. */
        OperatorPlayer: {
            /** @description The player's id. */
            id: string;
            /** @description The name that others see. */
            name: string;
            /** @description Whether their tokens and sign-ins are refused. */
            banned: boolean;
            /**
             * Format: date-time
             * @description When their ban ends; null if there is none, or it is for good.
             */
            bannedUntil: string | null;
            /** @description Why they are banned. Only the operator sees it. */
            banReason: string | null;
            /**
             * Format: date-time
             * @description When they signed up. For a player from before 0.3.0, their oldest token's.
             */
            createdAt: string;
            /** @description Whether the player has signed up as a program. */
            automated: boolean;
        };
        /** @description What to change about a player. A field that is left out stays as it is. */
        OperatorPlayerChangeInput: {
            /** @description It replaces the old name, in every match too. */
            name?: string | null;
            /** @description True bans the player and resigns their games; false lifts the ban. */
            banned?: boolean | null;
            /**
             * Format: date-time
             * @description Bans the player until then. Without it, a ban is for good.
             */
            bannedUntil?: string | null;
            /** @description A note on the ban, which the player is never shown. Empty removes it. */
            banReason?: string | null;
            /**
             * @description True erases their rating in every game. Their stats stay.
             * @default false
             */
            resetRatings?: boolean | null;
        };
        /** @description A page of players. */
        OperatorPlayerPage: {
            /** @description By name in a search, and else newest first. A page may be short and still not be the last. */
            items: components["schemas"]["OperatorPlayer"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description What to change about a report. A resolved report stays until either player is deleted. */
        OperatorReportChangeInput: {
            /** @description True marks it as dealt with, and false opens it again. */
            resolved: boolean;
        };
        /** @description A user of the operator's own app. */
        OperatorSignInInput: {
            /** @description The app's own id for the user. */
            subject: string;
            /** @description The name for a new player. It is ignored for a known one. */
            name?: string | null;
        };
        /** @description A rule that the creator of a match may choose. */
        Option: {
            /** @description Its key in `options`. */
            name: string;
            /** @description A short title, in the caller's language. */
            label: string;
            /** @description What it changes, in the caller's language. */
            text: string;
        };
        /** @description Another player. */
        Person: {
            /** @description The player's id. */
            id: string;
            /** @description The name that others see. */
            name: string;
        };
        /** @description A page of people. */
        PersonPage: {
            /** @description Newest first. */
            items: components["schemas"]["Person"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description A card or piece of a game. */
        Piece: {
            /** @description How states, events and commands spell it. */
            code: string;
            /** @description The group it belongs to, such as `CARD`. */
            kind: string;
            /** @description How many the box holds. */
            count: number;
            /** @description Its name, in the caller's language. */
            name: string;
            /** @description What it does, in the caller's language. */
            text: string;
        };
        /** @description A batch of commands: all of it happens, or none. */
        PlayInput: {
            /** @description The commands, in order. One that can reveal a secret must be the last. */
            commands: components["schemas"]["CommandInput"][];
            /** @description Refuse with TURN_CONFLICT unless `turn` is this. */
            expectedTurn?: number | null;
            /** @description Refuse with VERSION_CONFLICT unless `version` is this. */
            expectedVersion?: number | null;
            /** @description The answer's events begin above this version; by default, with this change. */
            after?: number | null;
            /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
            seat?: number | null;
            /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
            checkpoint?: string | null;
        };
        /** @description Somebody who plays. */
        Player: {
            /** @description The player's id. */
            id: string;
            /** @description The name that others see. */
            name: string;
            /** @description Whether the player has signed up as a program. */
            automated: boolean;
        };
        /** @description A player's own data. Only `matches` comes in pages; every page repeats the rest in full. */
        PlayerData: {
            /** @description Their id, name and stats. */
            profile: components["schemas"]["PlayerProfile"];
            /** @description Their sign-ins. */
            identities: components["schemas"]["Identity"][];
            /** @description Their settings. */
            settings: components["schemas"]["PlayerSettings"];
            /** @description The last people with whom they have played. */
            opponents: components["schemas"]["Person"][];
            /** @description Their friend code; null if they have never asked for one. */
            friendCode: string | null;
            /** @description Their friends and friend requests, as `myFriends` shows them. */
            friends: components["schemas"]["Friend"][];
            /** @description Those whom they have blocked. */
            blocks: components["schemas"]["Person"][];
            /** @description The reports that they have made. */
            reports: components["schemas"]["Report"][];
            /** @description The matches in which they have a seat. */
            matches: components["schemas"]["MatchPage"];
        };
        /** @description A player, as every other player may see them. */
        PlayerProfile: {
            /** @description The player's id. */
            id: string;
            /** @description The name that others see. */
            name: string;
            /** @description An entry for each game played, in the order of their ids. */
            stats: components["schemas"]["GameStats"][];
            /** @description Whether the player has signed up as a program. */
            automated: boolean;
        };
        /** @description What a player has chosen. */
        PlayerSettings: {
            /** @description Whether anybody may send an invitation. Otherwise only friends and opponents may. */
            openToInvitations: boolean;
        };
        /** @description An error, as in RFC 9457. A refusal changes nothing. */
        Problem: {
            /** @description Always `about:blank`: `code` tells errors apart. */
            type: string;
            /** @description The HTTP status in words. */
            title: string;
            /** @description The HTTP status. */
            status: number;
            /** @description A sentence that a player could be shown, in the caller's language. */
            detail: string;
            /** @description Such as `NOT_YOUR_TURN`. More may be added. */
            code: string;
            /** @description Which command of the batch was refused, from 0. */
            commandIndex?: number | null;
            /** @description What is wrong with the request's shape. */
            errors?: components["schemas"]["Fault"][] | null;
            /** @description Seconds to wait before trying again. */
            retryAfter?: number | null;
            /** @description Why a match is NOT_FOUND to a player who had a seat or an invitation: REMOVED, LEFT, SEARCH_ENDED, CANCELLED or STARTED. More may be added. */
            reason?: string | null;
        };
        /** @description The kind of match to be seated in. */
        QuickMatchInput: {
            /** @description The game's id, such as `drecksau` or `happy-pigs`. */
            game: string;
            /** @description How many seats, within the game's range. */
            seats: number;
            /**
             * @description It counts for ratings, and has no hints.
             * @default false
             */
            rated?: boolean | null;
            /** @description The time for each turn: 30, 60, 300 or 86400. By default, 60. */
            turnSeconds?: number | null;
        };
        /** @description All that it takes to replay a match, with `piggery verify`. */
        Record: {
            /** @description The version of this format: 1, or 2 if the match was abandoned. */
            format: number;
            /** @description The game's id. */
            game: string;
            /** @description The number of seats. */
            seats: number;
            /** @description The options. */
            options: components["schemas"]["GameOptions"];
            /** @description The text from which every shuffle follows. */
            seed: string;
            /** @description The scripted set-up. */
            setup: components["schemas"]["GameSetup"] | null;
            /** @description The seat that began. */
            firstSeat: number;
            /** @description Every move, in order. */
            moves: components["schemas"]["Move"][];
            /** @description Null before the end. */
            result: components["schemas"]["Result"] | null;
            /** @description The match's id. */
            matchId: string | null;
            /** @description Each seat's name; null for a seat without one. */
            names: (string | null)[] | null;
            /**
             * Format: date-time
             * @description When the match started.
             */
            startedAt: string | null;
            /**
             * Format: date-time
             * @description When it finished; null before the end.
             */
            finishedAt: string | null;
            /** @description Each seat's player; null for a bot or a deleted player. */
            playerIds: (string | null)[] | null;
            /** @description The level of each seat's bot; null for a person. */
            bots: (components["schemas"]["Level"] | null)[] | null;
            /** @description Whether it was created as a rated match. */
            rated: boolean | null;
            /** @description The time for each turn; null for no clock. */
            turnSeconds: number | null;
            /** @description The operator's label, if the operator arranged the match. */
            tag: string | null;
        };
        /** @description A page of records. */
        RecordPage: {
            /** @description Oldest first. A page may be short and still not be the last. */
            items: components["schemas"]["Record"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
            /** @description Pass it as `cursor` in a later export, to get only newer records. */
            resumeCursor: string;
        };
        /** @description A recovery code to sign in with. */
        RecoverInput: {
            /** @description The recovery code. Case, spaces and dashes don't matter. */
            code: string;
        };
        /** @description A code with which a player who has lost every token gets a new one. */
        RecoveryCode: {
            /** @description The secret, for the player to write down. It is shown only this once. */
            code: string;
        };
        /** @description One player's complaint about another. */
        Report: {
            /** @description The report's id. */
            id: string;
            /** @description Who made it. */
            reporterId: string;
            /** @description Whom it is about. */
            playerId: string;
            /** @description That player's name when it was made. Empty if they inherited the report. */
            playerName: string;
            /** @description The match in which it happened. That may be gone by now. */
            matchId: string | null;
            /** @description Why it was made. */
            reason: components["schemas"]["ReportReason"];
            /**
             * Format: date-time
             * @description When it was made.
             */
            createdAt: string;
            /** @description Whether the operator has dealt with it. */
            resolved: boolean;
            /**
             * Format: date-time
             * @description When they did.
             */
            resolvedAt: string | null;
        };
        /** @description A page of reports. */
        ReportPage: {
            /** @description Newest first. */
            items: components["schemas"]["Report"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description Whom to report, and why. */
        ReportPlayerInput: {
            /** @description The player to report. */
            playerId: string;
            /** @description Why. */
            reason: components["schemas"]["ReportReason"];
            /** @description The match in which it happened. */
            matchId?: string | null;
        };
        /**
         * @description Why a player is reported.
         *
         *     - `NAME`: Their name is offensive.
         *     - `CHEATING`: They cheat.
         *     - `STALLING`: They hold the game up on purpose.
         *     - `OTHER`: Something else.
         * @enum {string}
         */
        ReportReason: "NAME" | "CHEATING" | "STALLING" | "OTHER";
        /** @description The seat that leaves a running game. */
        ResignInput: {
            /** @description The answer's events begin above this version; by default, with this change. */
            after?: number | null;
            /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
            seat?: number | null;
            /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
            checkpoint?: string | null;
        };
        /** @description The end of a game. */
        Result: {
            /** @description COMPLETED, LAST_PLAYER or TURN_LIMIT. More may be added. */
            reason: string;
            /** @description Every seat of rank 1. */
            winners: number[];
            /** @description Every seat, best first. */
            standings: components["schemas"]["Standing"][];
        };
        /** @description A place at the table. In a waiting match, a free one has neither `playerId` nor `bot`. */
        Seat: {
            /** @description Its number, from 0. */
            seat: number;
            /** @description Who sits here. In a public match, null for a deleted player. */
            playerId: string | null;
            /** @description The player's name at the start; null for a bot or a deleted player. */
            name: string | null;
            /** @description The level of the bot that sits here. */
            bot: components["schemas"]["Level"] | null;
            /** @description Whether the seat has left the game. */
            resigned: boolean;
            /** @description The change in the player's rating, once a rated match has counted for this seat. */
            ratingChange: number | null;
            /** @description Whether its player has signed up as a program. It is false for a `bot`. */
            automated: boolean;
        };
        /** @description An emote for everybody who follows the match. */
        SendEmoteInput: {
            /** @description The emote's code. */
            emote: string;
            /** @description The answer's events begin above this version; by default, with this change. */
            after?: number | null;
            /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
            seat?: number | null;
            /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
            checkpoint?: string | null;
        };
        /** @description One player's link to a finished match. */
        Share: {
            /** @description With no token, it stands in for the match's id in `match`, `updates`, `matchUpdates`, `frames`, `record` and `review`. Those answers name nobody but the sharer. */
            shareId: string;
        };
        /** @description An ID token to sign in with. */
        SignInInput: {
            /** @description An ID token from a provider that the operator trusts. */
            idToken: string;
            /** @description The name for a new player. It is ignored for a known one. */
            name?: string | null;
            /** @description If it is given, the ID token's `nonce` must equal it. */
            nonce?: string | null;
        };
        /** @description A player, with a new token. */
        SignedIn: {
            /** @description The player. */
            player: components["schemas"]["Player"];
            /** @description Send it as `Authorization: Bearer …`. It is shown only this once. */
            token: string;
            /** @description Whether this call made the player. */
            created: boolean;
        };
        /** @description Where one seat finished. */
        Standing: {
            /** @description The seat. */
            seat: number;
            /** @description 1 is best. Equal seats share a rank, and the next is skipped: 1, 1, 3. */
            rank: number;
            /** @description The game's score; 0 for a seat that resigned. */
            score: number;
            /** @description Decides between equal scores; higher is better. */
            tieBreak: number;
        };
        /** @description The match to start. */
        StartMatchInput: {
            /** @description Refuse unless the match is at this version, as the host last saw it. */
            expectedVersion?: number | null;
        };
        /**
         * @description The stage that a match has reached.
         *
         *     - `WAITING`: It has not started yet.
         *     - `PLAYING`: The game is on.
         *     - `FINISHED`: The game has a result.
         *     - `CANCELLED`: It was called off before it started.
         * @enum {string}
         */
        Status: "WAITING" | "PLAYING" | "FINISHED" | "CANCELLED";
        /** @description One of a player's tokens, without its secret. */
        Token: {
            /** @description The id with which to revoke it. */
            id: string;
            /**
             * Format: date-time
             * @description When it was made.
             */
            createdAt: string;
            /** @description Whether this request came with it. */
            current: boolean;
        };
        /** @description A page of tokens. */
        TokenPage: {
            /** @description Newest first. */
            items: components["schemas"]["Token"][];
            /** @description Pass it as `cursor` for the next page; null on the last. */
            nextCursor: string | null;
        };
        /** @description The seat that takes its last change back. */
        UndoInput: {
            /** @description Refuse with VERSION_CONFLICT unless `version` is this. */
            expectedVersion?: number | null;
            /** @description The answer's events begin above this version; by default, with this change. */
            after?: number | null;
            /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
            seat?: number | null;
            /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
            checkpoint?: string | null;
        };
        /** @description The present match, and the events that the caller has not seen yet. */
        Update: {
            /** @description The match as it is now. */
            match: components["schemas"]["Match"];
            /** @description The events begin above this version. */
            after: number;
            /** @description The events end with this version. If it is below `match.version`, ask again. */
            cursor: number;
            /** @description True if the request repeated an idempotency key, and so changed nothing. */
            replayed: boolean;
            /** @description In order, from at most 100 versions. */
            events: components["schemas"]["Event"][];
            /**
             * Format: date-time
             * @description The server's time. Use it to count down to a deadline.
             */
            now: string;
            /** @description Like `cursor`, but lets the server notice a lost version. Send it in place of `after`. */
            checkpoint: string;
        };
        /**
         * @description How much of its chance of winning a decision gave away.
         *
         *     - `BEST`: Nothing better was found.
         *     - `GOOD`: Less than 0.05.
         *     - `MISTAKE`: At least 0.05.
         *     - `BLUNDER`: At least 0.15, or it missed a win in one move.
         * @enum {string}
         */
        Verdict: "BEST" | "GOOD" | "MISTAKE" | "BLUNDER";
        /**
         * @description Who can find a match.
         *
         *     - `PRIVATE`: Joined by invite code. Anybody without a seat gets NOT_FOUND.
         *     - `PUBLIC`: Listed. Anybody may join or watch it.
         * @enum {string}
         */
        Visibility: "PRIVATE" | "PUBLIC";
    };
    responses: {
        /** @description The body is not JSON. */
        Error400: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The token is missing or wrong. */
        Error401: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The caller may not do this, or is banned. */
        Error403: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description There is no such thing, or the caller may not see it. */
        Error404: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The rules, the match's status, or an expected turn or version forbid it. */
        Error409: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `If-Match` or `If-None-Match` does not hold. */
        Error412: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The body is over 64 KiB. */
        Error413: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The body's `Content-Encoding` is neither gzip nor deflate. */
        Error415: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The request is not valid. */
        Error422: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description A rate limit or a quota was reached. */
        Error429: {
            headers: {
                /** @description Seconds to wait. */
                "Retry-After"?: number;
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description The store did not answer. A write may or may not have happened: repeat it with its key. */
        Error503: {
            headers: {
                /** @description Seconds to wait. */
                "Retry-After"?: number;
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    emotes: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of emotes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EmotePage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    sendEmote: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SendEmoteInput"];
            };
        };
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myData: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A player's own data. Only `matches` comes in pages; every page repeats the rest in full. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerData"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    updates: {
        parameters: {
            query?: {
                /** @description The last cursor that you have. */
                after?: number;
                /** @description Seconds to wait for a change, if there is none yet. */
                wait?: number;
                /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
                seat?: number;
                /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
                checkpoint?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    matchUpdates: {
        parameters: {
            query?: {
                /** @description The last cursor that you have; by default, the present version. */
                after?: number;
                /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
                seat?: number;
                /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
                checkpoint?: string;
            };
            header?: {
                /** @description The last event's id, a cursor or a checkpoint. The stream goes on from there. */
                "Last-Event-ID"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events. The `data` of each is the schema `Update`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": {
                        data?: string;
                    };
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    frames: {
        parameters: {
            query?: {
                /** @description The frames begin above this version. */
                after?: number;
                /** @description The most frames to return. */
                limit?: number;
                /** @description The seat to view from: one of the caller's, or any once the match has finished. */
                seat?: number;
                /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
                checkpoint?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of frames. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FramePage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    review: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most decisions to return. */
                limit?: number;
                /** @description Any seat. By default, the caller's lowest, or in a share the sharer's. */
                seat?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of a review. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DecisionPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myFriendCode: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A code with which others can ask to be a player's friend. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FriendCode"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    renewFriendCode: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A code with which others can ask to be a player's friend. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FriendCode"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myFriends: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only those with this status. */
                status?: components["schemas"]["FriendStatus"];
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of friends and requests. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FriendPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    addFriend: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["AddFriendInput"];
            };
        };
        responses: {
            /** @description A friend, or a request to become one. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Friend"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    removeFriend: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                playerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    withdrawFriendRequest: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description Its `requestId`. */
                requestId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    games: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of games. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamePage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    game: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The game's id. */
                game: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A game that can be played here. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myMatchUpdates: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events. The `data` of each is the schema `MyMatchUpdate`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": {
                        data?: string;
                    };
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    clearSeat: {
        parameters: {
            query?: {
                /** @description Refuse unless the match is at this version, as the host last saw it. */
                expectedVersion?: number;
            };
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
                /** @description Its number, from 0. */
                seat: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    startMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["StartMatchInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    cancelMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    invite: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description Case, spaces and dashes don't matter. */
                code: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A preview of the match that an invite code joins. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invite"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    invitePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InvitePlayerInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myInvitations: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of matches. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    declineInvitation: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    matches: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only matches with this status. Repeat it for several. */
                status?: components["schemas"]["Status"] | unknown;
                /** @description Only matches of this game. */
                game?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of matches. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    createMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateMatchInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            201: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was created. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    joinMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The id of a public match, or of one to which the caller is invited. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    joinByInvite: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description An invite code. Case, spaces and dashes don't matter. */
                code: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    quickMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["QuickMatchInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    addBot: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddBotInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    leaveMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    rematch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myMatches: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only matches with this status. Repeat it for several. */
                status?: components["schemas"]["Status"] | unknown;
                /** @description Only matches of this game. */
                game?: string;
                /** @description Only where the caller may move (true) or may not (false). */
                yourTurn?: boolean;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of matches. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    match: {
        parameters: {
            query?: {
                /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
                seat?: number;
            };
            header?: {
                /** @description The `ETag` of the last answer. */
                "If-None-Match"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    /** @description Identifies this version, for this viewer and language. */
                    ETag?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            /** @description Nothing has changed. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    deleteMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Do it only if this is still the `ETag`. */
                "If-Match"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            412: components["responses"]["Error412"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    record: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All that it takes to replay a match, with `piggery verify`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Record"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    shareMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One player's link to a finished match. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Share"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    unshareMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorSignIn: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OperatorSignInInput"];
            };
        };
        responses: {
            /** @description A player, with a new token. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorPlayers: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description How their name begins, whatever the case or accents; else the newest. */
                name?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of players. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OperatorPlayerPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A player, as the operator sees them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OperatorPlayer"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorDeletePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorChangePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["OperatorPlayerChangeInput"];
            };
        };
        responses: {
            /** @description A player, as the operator sees them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OperatorPlayer"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorPlayerMatches: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only matches with this status. Repeat it for several. */
                status?: components["schemas"]["Status"] | unknown;
                /** @description Only matches of this game. */
                game?: string;
                /** @description Only where the player may move (true) or may not (false). */
                yourTurn?: boolean;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of matches. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorPlayerData: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A player's own data. Only `matches` comes in pages; every page repeats the rest in full. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerData"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorRecoveryCode: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A code with which a player who has lost every token gets a new one. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecoveryCode"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorMatches: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only matches with exactly this tag. */
                tag?: string;
                /** @description Only matches with this status. */
                status?: components["schemas"]["Status"];
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of matches. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatchPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorCreateMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OperatorCreateMatchInput"];
            };
        };
        responses: {
            /** @description A match, as the caller may see it. */
            201: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    /** @description The path of what was created. */
                    Location?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A match, as the caller may see it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Match"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorDeleteMatch: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorUpdates: {
        parameters: {
            query?: {
                /** @description The last cursor that you have. */
                after?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorFrames: {
        parameters: {
            query?: {
                /** @description The frames begin above this version. */
                after?: number;
                /** @description The most frames to return. */
                limit?: number;
                /** @description The seat to view from: one of the caller's, or any once the match has finished. */
                seat?: number;
                /** @description The last `checkpoint` that you received. It overrides `after`, and is refused if that version was lost. */
                checkpoint?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of frames. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FramePage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorRecord: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description All that it takes to replay a match, with `piggery verify`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Record"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorRecords: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of records. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecordPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorFigures: {
        parameters: {
            query?: {
                /** @description How many days, up to and including today. */
                days?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description How much the service is used. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Figures"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorReports: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Only resolved reports (true) or open ones (false). */
                resolved?: boolean;
                /** @description Only reports against this player. */
                playerId?: string;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of reports. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorDeleteReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The report's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    operatorChangeReport: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The report's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OperatorReportChangeInput"];
            };
        };
        responses: {
            /** @description One player's complaint about another. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    mySettings: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What a player has chosen. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerSettings"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    changeSettings: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChangeSettingsInput"];
            };
        };
        responses: {
            /** @description What a player has chosen. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerSettings"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myOpponents: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of people. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myBlocks: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of people. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PersonPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    blockPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                playerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    unblockPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                playerId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    createPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NameInput"];
            };
        };
        responses: {
            /** @description A player, with a new token. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInInput"];
            };
        };
        responses: {
            /** @description A player, with a new token. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    createRecoveryCode: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A code with which a player who has lost every token gets a new one. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RecoveryCode"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    recoverPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecoverInput"];
            };
        };
        responses: {
            /** @description A player, with a new token. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignedIn"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    me: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Somebody who plays. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Player"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    deletePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    renamePlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NameInput"];
            };
        };
        responses: {
            /** @description Somebody who plays. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Player"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myTokens: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of tokens. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A token for another device. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewToken"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The token's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    myIdentities: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of sign-ins. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IdentityPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    linkIdentity: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LinkIdentityInput"];
            };
        };
        responses: {
            /** @description An external account with which a player can sign in. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Identity"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    unlinkIdentity: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The identity's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    play: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PlayInput"];
            };
        };
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    resign: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ResignInput"];
            };
        };
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    hint: {
        parameters: {
            query?: {
                /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
                seat?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A command that may be sent now. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LegalCommand"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    undo: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UndoInput"];
            };
        };
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    claim: {
        parameters: {
            query?: never;
            header?: {
                /** @description Unique text for this request, such as a UUID. Repeating it within 24 hours changes nothing. */
                "Idempotency-Key"?: string;
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ClaimInput"];
            };
        };
        responses: {
            /** @description The present match, and the events that the caller has not seen yet. */
            200: {
                headers: {
                    /** @description `true` if the key was used before. */
                    "Idempotent-Replayed"?: string;
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Update"];
                };
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    checkCommand: {
        parameters: {
            query?: {
                /** @description The command as a code, such as `MUD 0`. */
                code?: string;
                /** @description The seat to view or act as in a hot-seat match. By default, the lowest that may move. */
                seat?: number;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The match's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Whether a command would be accepted now. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CommandCheck"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            409: components["responses"]["Error409"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    player: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The player's id. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A player, as every other player may see them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerProfile"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    leaderboard: {
        parameters: {
            query?: {
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description Centre the page on this player, who must be on the leaderboard. `cursor` overrides it. */
                around?: string;
                /** @description Rank only the caller and their friends. This needs a token. */
                friends?: boolean;
            };
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path: {
                /** @description The game's id, such as `drecksau` or `happy-pigs`. */
                game: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of a leaderboard. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LeaderboardPage"];
                };
            };
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
    reportPlayer: {
        parameters: {
            query?: never;
            header?: {
                /** @description `en` or `zh-TW`. */
                "Accept-Language"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReportPlayerInput"];
            };
        };
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["Error400"];
            401: components["responses"]["Error401"];
            403: components["responses"]["Error403"];
            404: components["responses"]["Error404"];
            413: components["responses"]["Error413"];
            415: components["responses"]["Error415"];
            422: components["responses"]["Error422"];
            429: components["responses"]["Error429"];
            503: components["responses"]["Error503"];
        };
    };
}
