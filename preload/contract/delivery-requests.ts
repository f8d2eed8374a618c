/** Reviewing finished work, and getting it into the user's branch or a pull request. */
export const deliveryRequests = {}
